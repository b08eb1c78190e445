// Stores each file and the user's work on it in IndexedDB, so that it survives a reload. If the browser refuses, work
// is held in memory until the tab closes. The names of the database, its stores and their fields must not change.

import type { Work } from "../protocol.js";
import { mergeWork } from "./merge.js";
import { countChanges, isEdited, randomId } from "./work.js";

/** How many files are kept that the user only looked at. Edited files stay until the user removes them. */
const MAX_UNEDITED_FILES = 3;

/** A record of the "entries" store. The file's bytes are in the "files" store, so that they are written only once. */
export interface StoredWork {
  work: Work;

  /** The answer in words, for the list of recent files. */
  claim: string;

  /** When it was last stored, in milliseconds since 1970. */
  time: number;
}

/** The latest record that this tab has made of each work, by id. */
const inMemory = new Map<string, StoredWork>();

/** The ids of the records in `inMemory` that have not reached the database. */
const unwrittenIds = new Set<string>();

/** Each work as this tab last read or wrote it, for merging with another tab's changes. */
const mergeBases = new Map<string, Work>();

function requestResult<T>(request: IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error ?? new Error("the browser keeps nothing for this page"));
  });
}

let database: Promise<IDBDatabase> | undefined;

/** Runs `use` in a transaction on both stores, and resolves to its request's result once that has committed. */
async function transact<T>(
  mode: IDBTransactionMode,
  use: (entries: IDBObjectStore, files: IDBObjectStore) => IDBRequest<T>,
): Promise<T> {
  if (!database) {
    // Other pages on the same host have databases too.
    const request = indexedDB.open(`gridcount ${new URL(".", location.href).pathname}`);
    request.onupgradeneeded = () => ["entries", "files"].forEach((name) => request.result.createObjectStore(name));
    database = requestResult(request);
  }
  const transaction = (await database).transaction(["entries", "files"], mode);
  const request = use(transaction.objectStore("entries"), transaction.objectStore("files"));
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve(request.result);
    transaction.onabort = () => reject(transaction.error ?? new Error("the browser has no room for this page"));
  });
}

/** Upgrades a record from version 0.2.0, which stored the edit histories but not their results. */
function migrate(entry: StoredWork): StoredWork {
  const { work, claim } = entry;
  if ((work as Partial<Work>).saved) return entry;
  return {
    ...entry,
    work: {
      ...work,
      saved: {},
      entries: {},
      earlier: work.name !== "drawing" && countChanges(work) ? claim : undefined,
    },
  };
}

/** Stores a work, merged with any changes from another tab. It never fails: unwritten work stays in memory. */
export async function storeWork(work: Work, claim: string): Promise<void> {
  const entry = { work, claim, time: Date.now() };
  inMemory.set(work.id, entry);
  unwrittenIds.add(work.id);
  try {
    const hasFile = await transact("readonly", (_, files) => files.count(work.id));
    // Safari stores no Blob in a private window.
    const bytes = hasFile ? null : await work.file?.arrayBuffer();
    if (inMemory.get(work.id) !== entry) return;
    await transact("readwrite", (entries, files) => {
      if (bytes) files.put(bytes, work.id);
      const request = entries.get(work.id) as IDBRequest<StoredWork | undefined>;
      request.onsuccess = () => {
        const base = mergeBases.get(work.id);
        const stored = request.result && migrate(request.result);
        const { work: mergedWork, hasConflict } =
          base && stored ? mergeWork(base, work, stored.work) : { work, hasConflict: false };
        if (stored && hasConflict) storeConflictCopy(stored, entries, files);
        entries.put({ ...entry, work: { ...mergedWork, file: null } }, work.id);
        mergeBases.set(work.id, work);
      };
      return request;
    });
    if (inMemory.get(work.id) === entry) unwrittenIds.delete(work.id);
  } catch {
    // The work stays in `unwrittenIds`, so leaving the page asks first.
  }
}

/** Stores another tab's conflicting version of a work under a new id. */
function storeConflictCopy(entry: StoredWork, entries: IDBObjectStore, files: IDBObjectStore): void {
  const id = randomId();
  const file = files.get(entry.work.id);
  entries.put({ ...entry, work: { ...entry.work, id } }, id);
  file.onsuccess = () => void (file.result && files.put(file.result, id));
}

/** All stored work, newest first. Deletes unedited files that are duplicates or beyond `MAX_UNEDITED_FILES`. */
export async function listRecentWork(): Promise<StoredWork[]> {
  const stored = await transact("readonly", (entries) => entries.getAll() as IDBRequest<StoredWork[]>).catch(() => []);
  const all = new Map(stored.map((entry) => [entry.work.id, migrate(entry)]));
  for (const [id, entry] of inMemory) if (unwrittenIds.has(id)) all.set(id, entry);
  const entries = [...all.values()].sort((a, b) => b.time - a.time);
  const unedited = entries.filter(({ work }) => !isEdited(work));
  const isDuplicate = ({ work }: StoredWork, index: number): boolean =>
    unedited.findIndex((other) => other.work.name === work.name && other.work.digest === work.digest) < index;
  const kept = unedited.filter((entry, index) => !isDuplicate(entry, index)).slice(0, MAX_UNEDITED_FILES);
  const surplus = unedited.filter((entry) => !kept.includes(entry));
  await Promise.all(surplus.map(({ work }) => deleteWork(work.id)));
  return entries.filter((entry) => !surplus.includes(entry));
}

/** The stored work with this id, with its file, or undefined if there is none. */
export async function loadWork(id: string): Promise<Work | undefined> {
  if (unwrittenIds.has(id)) return inMemory.get(id)?.work;
  const entry = await transact("readonly", (entries) => entries.get(id) as IDBRequest<StoredWork | undefined>).catch(
    () => undefined,
  );
  const bytes =
    entry && (await transact("readonly", (_, files) => files.get(id) as IDBRequest<ArrayBuffer | undefined>));
  if (!entry) return undefined;
  const { work } = migrate(entry);
  mergeBases.set(id, work);
  return { ...work, file: bytes ? new Blob([bytes]) : null, digest: work.digest ?? (bytes && digestOf(bytes)) };
}

/** Identifies a file's contents by their length and FNV-1a hash. */
export function digestOf(bytes: ArrayBuffer): string {
  const hash = new Uint8Array(bytes).reduce((hash, byte) => Math.imul(hash ^ byte, 0x01000193), 0x811c9dc5);
  return `${bytes.byteLength} ${hash}`;
}

/** The id of the newest other work on the same file that the user has edited. */
export async function findEarlierWork({ id, digest }: Work): Promise<string | undefined> {
  for (const { work } of await listRecentWork()) {
    if (!digest || work.id === id || !isEdited(work)) continue;
    const otherDigest = work.digest ?? (await loadWork(work.id))?.digest;
    if (otherDigest === digest) return work.id;
  }
  return undefined;
}

export async function deleteWork(id: string): Promise<void> {
  inMemory.delete(id);
  unwrittenIds.delete(id);
  await transact("readwrite", (entries, files) => (files.delete(id), entries.delete(id))).catch(() => undefined);
}

// Have the browser ask before the page is left with edits that could not be stored.
addEventListener("beforeunload", (event) => {
  const hasUnstoredEdits = [...inMemory].some(([id, { work }]) => unwrittenIds.has(id) && isEdited(work));
  if (hasUnstoredEdits) event.preventDefault();
});
