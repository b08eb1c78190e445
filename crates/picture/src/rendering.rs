//! The size at which a drawing that has no pixels is rendered.

/// Fewer blur a worksheet's small figures; more cost time and memory.
const DOTS_PER_INCH: f32 = 200.0;
/// The limits on the longer side, in pixels. They enlarge an icon, and keep a poster within memory.
pub(super) const SHORTEST: f32 = 1000.0;
pub(super) const LONGEST: f32 = 4000.0;

/// The pixels for each unit of a drawing of some width and height.
pub(super) fn scale((width, height): (f32, f32), units_per_inch: f32) -> f32 {
    let longer = width.max(height);
    (longer * DOTS_PER_INCH / units_per_inch).clamp(SHORTEST, LONGEST) / longer
}

pub(super) fn size(drawing: (f32, f32), units_per_inch: f32) -> (u32, u32) {
    let scale = scale(drawing, units_per_inch);
    ((drawing.0 * scale) as u32, (drawing.1 * scale) as u32)
}
