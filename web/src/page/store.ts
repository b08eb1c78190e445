// Keeps works on the device, through a reload. Where the browser refuses, they last as long as the page.

import type { Work } from "../protocol.js";
import { merged } from "./merge.js";
import { changesIn, freshId, isWorkedOn } from "./work.js";

/** Of the works that were only looked at, so many are kept. Those that were worked on stay until they are removed. */
const MOST_UNTOUCHED = 3;

/** A work without its file, which is written only once. */
export interface Entry {
  work: Work;
  /** Its answer in words. */
  claim: string;
  time: number;
}

/** What this page has kept, and the ids of those that the browser has not taken. */
const own = new Map<string, Entry>();
const unwritten = new Set<string>();
/** Each work as it was when this page last read or wrote it. */
const bases = new Map<string, Work>();

function finished<T>(request: IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error ?? new Error("the browser keeps nothing for this page"));
  });
}

let database: Promise<IDBDatabase> | undefined;

async function transact<T>(mode: IDBTransactionMode, use: (entries: IDBObjectStore, files: IDBObjectStore) => IDBRequest<T>): Promise<T> {
  if (!database) {
    // Other pages on the same host have databases too.
    const request = indexedDB.open(`gridcount ${new URL(".", location.href).pathname}`);
    request.onupgradeneeded = () => ["entries", "files"].forEach((name) => request.result.createObjectStore(name));
    database = finished(request);
  }
  const transaction = (await database).transaction(["entries", "files"], mode);
  const request = use(transaction.objectStore("entries"), transaction.objectStore("files"));
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve(request.result);
    transaction.onabort = () => reject(transaction.error ?? new Error("the browser has no room for this page"));
  });
}

/** 0.2.0 stored the journals, and not what they led to. */
function migrated(entry: Entry): Entry {
  const { work, claim } = entry;
  if ((work as Partial<Work>).saved) return entry;
  return { ...entry, work: { ...work, saved: {}, entries: {}, earlier: work.name !== "drawing" && changesIn(work) ? claim : undefined } };
}

export async function keep(work: Work, claim: string): Promise<void> {
  const entry = { work, claim, time: Date.now() };
  own.set(work.id, entry);
  unwritten.add(work.id);
  try {
    const hasFile = await transact("readonly", (_, files) => files.count(work.id));
    // Safari stores no Blob in a private window.
    const bytes = hasFile ? null : await work.file?.arrayBuffer();
    if (own.get(work.id) !== entry) return;
    await transact("readwrite", (entries, files) => {
      if (bytes) files.put(bytes, work.id);
      const request = entries.get(work.id) as IDBRequest<Entry | undefined>;
      request.onsuccess = () => {
        const [base, stored] = [bases.get(work.id), request.result && migrated(request.result)];
        const { work: both, hasClash } = base && stored ? merged(base, work, stored.work) : { work, hasClash: false };
        if (stored && hasClash) setAside(stored, entries, files);
        entries.put({ ...entry, work: { ...both, file: null } }, work.id);
        bases.set(work.id, work);
      };
      return request;
    });
    if (own.get(work.id) === entry) unwritten.delete(work.id);
  } catch {
    // It stays in `unwritten`.
  }
}

/** Keeps another tab's version of a work as a work of its own. */
function setAside(entry: Entry, entries: IDBObjectStore, files: IDBObjectStore): void {
  const [id, file] = [freshId(), files.get(entry.work.id)];
  entries.put({ ...entry, work: { ...entry.work, id } }, id);
  file.onsuccess = () => void (file.result && files.put(file.result, id));
}

/** The newest first. Old ones that hold nothing of the user's are let go. */
export async function recent(): Promise<Entry[]> {
  const stored = await transact("readonly", (entries) => entries.getAll() as IDBRequest<Entry[]>).catch(() => []);
  const all = new Map(stored.map((entry) => [entry.work.id, migrated(entry)]));
  for (const [id, entry] of own) if (unwritten.has(id)) all.set(id, entry);
  const entries = [...all.values()].sort((a, b) => b.time - a.time);
  const untouched = entries.filter(({ work }) => !isWorkedOn(work));
  const isSpare = ({ work }: Entry, index: number): boolean => untouched.findIndex((other) => other.work.name === work.name && other.work.digest === work.digest) < index;
  const kept = untouched.filter((entry, index) => !isSpare(entry, index)).slice(0, MOST_UNTOUCHED);
  const spare = untouched.filter((entry) => !kept.includes(entry));
  await Promise.all(spare.map(({ work }) => forget(work.id)));
  return entries.filter((entry) => !spare.includes(entry));
}

export async function recall(id: string): Promise<Work | undefined> {
  if (unwritten.has(id)) return own.get(id)?.work;
  const entry = await transact("readonly", (entries) => entries.get(id) as IDBRequest<Entry | undefined>).catch(() => undefined);
  const bytes = entry && (await transact("readonly", (_, files) => files.get(id) as IDBRequest<ArrayBuffer | undefined>));
  if (!entry) return undefined;
  const { work } = migrated(entry);
  bases.set(id, work);
  return { ...work, file: bytes ? new Blob([bytes]) : null, digest: work.digest ?? (bytes && digestOf(bytes)) };
}

/** Its length and its FNV-1a hash. */
export function digestOf(bytes: ArrayBuffer): string {
  return `${bytes.byteLength} ${new Uint8Array(bytes).reduce((hash, byte) => Math.imul(hash ^ byte, 0x01000193), 0x811c9dc5)}`;
}

/** The id of the newest other work on the same file, if the user has changed anything in it. */
export async function earlierWork({ id, digest }: Work): Promise<string | undefined> {
  for (const { work } of await recent()) {
    if (digest && work.id !== id && isWorkedOn(work) && (work.digest ?? (await recall(work.id))?.digest) === digest) return work.id;
  }
  return undefined;
}

export async function forget(id: string): Promise<void> {
  own.delete(id);
  unwritten.delete(id);
  await transact("readwrite", (entries, files) => (files.delete(id), entries.delete(id))).catch(() => undefined);
}

// The browser then asks before the page is left.
addEventListener("beforeunload", (event) => {
  if ([...own].some(([id, { work }]) => unwritten.has(id) && isWorkedOn(work))) event.preventDefault();
});
