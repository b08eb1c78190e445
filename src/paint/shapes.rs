//! Draws rectangles, discs and filled polygons on a canvas.

use super::{Canvas, Colour};
use gridcount_figure::geometry::Point;

/// A line through points on a canvas. It is closed if it ends where it starts.
pub(crate) type Polyline = Vec<Point>;

impl Canvas {
    pub(crate) fn rectangle(&mut self, corner: Point, width: f64, height: f64, colour: Colour) {
        self.scan(
            [corner.y, corner.y + height],
            |_| [corner.x, corner.x + width],
            |pixel, _| *pixel = colour.over(*pixel),
        );
    }

    /// Draws a hairline just inside the edge.
    pub(crate) fn frame(&mut self, colour: Colour) {
        let (width, height) = (self.width(), self.height());
        for edge in [0.0, 1.0] {
            self.rectangle(Point::new(0.0, edge * (height - 1.0)), width, 1.0, colour);
            self.rectangle(Point::new(edge * (width - 1.0), 0.0), 1.0, height, colour);
        }
    }

    pub(crate) fn disc(&mut self, centre: Point, radius: f64, colour: Colour) {
        let reach = radius + 0.5;
        self.scan(
            [centre.y - reach, centre.y + reach],
            |_| [centre.x - reach, centre.x + reach],
            |pixel, at| {
                colour.cover(pixel, reach - at.distance(centre));
            },
        );
    }

    /// Fills each polyline that is closed. The edge is not antialiased, so draw a stroke over it.
    pub(crate) fn fill(&mut self, polylines: &[Polyline], colour: Colour) {
        for polyline in polylines.iter().filter(|polyline| polyline.first() == polyline.last()) {
            self.scan_inside(polyline, |pixel, _| *pixel = colour.over(*pixel));
        }
    }

    /// Fills a closed polyline with the pixels of another canvas of the same size.
    pub(crate) fn fill_from(&mut self, polyline: &Polyline, other: &Self) {
        self.scan_inside(polyline, |pixel, at| {
            *pixel = other.pixels()[at.y as usize * other.width() as usize + at.x as usize]
        });
    }

    /// Calls `paint` with each pixel inside a closed polyline, by the even-odd rule.
    fn scan_inside(&mut self, polyline: &Polyline, mut paint: impl FnMut(&mut [u8; 3], Point)) {
        let mut crossings = Vec::new();
        for y in (0..self.height() as u32).map(|row| f64::from(row) + 0.5) {
            let sides = polyline.array_windows().filter(|[a, b]| (a.y <= y) != (b.y <= y));
            crossings.clear();
            crossings.extend(sides.map(|&[a, b]| a.towards(b, (y - a.y) / (b.y - a.y)).x));
            crossings.sort_by(f64::total_cmp);
            for &span in crossings.as_chunks().0 {
                self.scan([y - 0.5, y + 0.5], |_| span, &mut paint);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::f64::consts::PI;

    use super::*;

    const BLACK: Colour = Colour([0; 3], u8::MAX);
    const HALF_WHITE: Colour = Colour([u8::MAX; 3], 128);

    /// The area that was painted, in pixels. Paint laid twice counts extra.
    fn area(draw: impl FnOnce(&mut Canvas)) -> f64 {
        let mut canvas = Canvas::new(100.0, 100.0, BLACK);
        draw(&mut canvas);
        canvas.pixels().iter().map(|pixel| f64::from(pixel[0]) / 128.0).sum()
    }

    #[test]
    fn a_line_covers_its_area_once_at_any_angle_and_in_any_number_of_legs() {
        for (degrees, legs) in (0..360).step_by(15).zip([1, 7, 30].into_iter().cycle()) {
            let step = Point::from_angle(f64::from(degrees).to_radians()) * 40.0 / f64::from(legs);
            let polyline = (0..=legs).map(|leg| Point::new(50.2, 50.3) + step * f64::from(leg)).collect();
            let painted = area(|canvas| canvas.stroke(&[polyline], 6.0, HALF_WHITE));
            assert!((painted / (40.0 * 6.0 + 9.0 * PI) - 1.0).abs() < 0.02, "{degrees}°: {painted}");
        }
    }

    #[test]
    fn a_fill_follows_a_notch_and_stops_at_the_edge() {
        let corners =
            [(-50, 10), (20, 10), (20, 40), (40, 40), (40, 10), (60, 10), (60, 500), (-50, 500), (-50, 10)];
        let polyline = corners.map(|(x, y)| Point::new(x.into(), y.into())).into();
        assert_eq!(area(|canvas| canvas.fill(&[polyline], HALF_WHITE)), f64::from(60 * 90 - 20 * 30));
    }
}
