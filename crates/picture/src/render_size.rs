//! Chooses the size in pixels at which a PDF page or an SVG is rendered, from its size in its own units.

/// Preferred resolution. A lower value blurs a worksheet's small figures; a higher one costs time and memory.
const DOTS_PER_INCH: f32 = 200.0;
/// Smallest longer side of a rendered picture, in pixels. A lower value leaves an icon too small to read; a higher one
/// costs time.
pub(super) const MIN_LONGER_SIDE_PX: f32 = 1000.0;
/// Largest longer side of a rendered picture, in pixels. A higher value lets a poster take more memory; a lower one
/// blurs its details.
pub(super) const MAX_LONGER_SIDE_PX: f32 = 4000.0;

/// Returns the number of pixels per unit for a drawing of the given width and height.
pub(super) fn scale((width, height): (f32, f32), units_per_inch: f32) -> f32 {
    let longer = width.max(height);
    (longer * DOTS_PER_INCH / units_per_inch).clamp(MIN_LONGER_SIDE_PX, MAX_LONGER_SIDE_PX) / longer
}

/// Returns the rendered width and height, in pixels.
pub(super) fn size(drawing: (f32, f32), units_per_inch: f32) -> (u32, u32) {
    let scale = scale(drawing, units_per_inch);
    ((drawing.0 * scale) as u32, (drawing.1 * scale) as u32)
}
