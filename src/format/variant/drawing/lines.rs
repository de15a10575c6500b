//! Strokes as marks. What a line starts or ends in tells a thermometer from an arrow or a plain line.

use super::marks::{Mark, Marks};
use super::shapes::{Form, Pieces};
use super::{Paint, Place, Stroke};
use crate::variant::rules::Sign;
use crate::variant::{Spot, Spots, Variant};

/// A stroke through the middles of cells.
struct Path {
    cells: Vec<Spot>,
    paint: Paint,
    has_arrowhead: bool,
}

pub fn sort(strokes: Vec<Stroke>, puzzle: &Variant, pieces: &mut Pieces, marks: &mut Marks) {
    let mut paths = Vec::new();
    let mut pointed = Vec::new();
    for stroke in strokes.into_iter().filter(|stroke| stroke.points.len() > 1) {
        let first = stroke.points[0];
        if let Some(sign) = diagonal(&stroke, puzzle) {
            marks.known.push(Mark::new(sign, Vec::new(), stroke.paint));
        } else if stroke.paint.is_seen() && !stroke.has_arrowhead && stroke.runs_along_walls(puzzle)
        {
            continue;
        } else if stroke.has_arrowhead && first.cell(puzzle).is_none() {
            match slanted(&stroke, puzzle, pieces) {
                Some(mark) => marks.known.push(mark),
                None => marks.strange.push("arrows outside the grid"),
            }
        } else if let Some(point) = point_on_a_side(&stroke, puzzle) {
            pointed.push(point);
        } else if let Some(cells) = cells_along(&stroke, puzzle).filter(|_| stroke.paint.is_seen())
        {
            paths.push(Path { cells, paint: stroke.paint, has_arrowhead: stroke.has_arrowhead });
        } else {
            marks.strange.push("lines that follow no cells");
        }
    }

    // A shaded cell with no points of its own lies among others that have them.
    for sign in [Sign::Inward, Sign::Outward] {
        let cells: Spots =
            pointed.iter().filter(|point| point.0 == sign).map(|point| point.1).collect();
        let others: Spots =
            pointed.iter().filter(|point| point.0 != sign).map(|point| point.1).collect();
        let shaded = pieces.shades.iter().map(|shade| shade.0).collect::<Spots>() - others;
        let is_walled_in =
            |cell: &Spot| puzzle.shape.neighbours(*cell).all(|beside| shaded.contains(beside));
        let cells = cells | (cells.neighbours() & shaded).iter().filter(is_walled_in).collect();
        if !cells.is_empty() {
            pieces.shades.retain(|shade| !cells.contains(shade.0));
            marks.known.push(Mark::new(sign, cells.iter().collect(), Paint::NONE));
        }
    }

    let (arrows, lines) = paths.into_iter().partition(|path| path.has_arrowhead);
    add_arrows(arrows, pieces, marks);
    add_lines(lines, pieces, marks);
}

impl Stroke {
    /// The two cells, or the places beyond the edge, that lie beside each unit of its length, if it keeps to the
    /// lines of the grid.
    pub fn sides(&self) -> Option<Vec<[(i32, i32); 2]>> {
        let corner =
            |place: &Place| Place { down: place.down + 0.5, across: place.across + 0.5 }.square();
        let mut sides = Vec::new();
        for ends in self.points.windows(2) {
            let (from, to) =
                (corner(&ends[0]).min(corner(&ends[1])), corner(&ends[0]).max(corner(&ends[1])));
            if ends.iter().any(|end| end.on_lines() != (true, true))
                || from.0 != to.0 && from.1 != to.1
            {
                return None;
            }
            sides.extend((from.0..to.0).map(|row| [(row, from.1 - 1), (row, from.1)]));
            sides.extend((from.1..to.1).map(|column| [(from.0 - 1, column), (from.0, column)]));
        }
        Some(sides)
    }

    /// Whether it only draws the frame or the borders of regions.
    fn runs_along_walls(&self, puzzle: &Variant) -> bool {
        let region =
            |(row, column)| puzzle.shape.spot(row, column).map(|cell| puzzle.shape.region_of(cell));
        self.sides()
            .is_some_and(|sides| sides.into_iter().all(|[one, other]| region(one) != region(other)))
    }
}

/// Which diagonal a stroke follows from corner to corner, if either.
fn diagonal(stroke: &Stroke, puzzle: &Variant) -> Option<Sign> {
    let side = puzzle.size() as f32;
    let length = stroke.points[0].distance_to(stroke.points[stroke.points.len() - 1]);
    let keeps_to = |offset: &dyn Fn(&Place) -> f32| {
        (length - side * std::f32::consts::SQRT_2).abs() < 0.4
            && stroke.points.iter().all(|point| offset(point).abs() < 0.1)
    };
    let falling = keeps_to(&|point| point.down - point.across).then_some(Sign::Falling);
    falling.or(keeps_to(&|point| point.down + point.across - side).then_some(Sign::Rising))
}

/// The mark of an arrow outside the grid, with the text that it stands by.
fn slanted(stroke: &Stroke, puzzle: &Variant, pieces: &mut Pieces) -> Option<Mark> {
    let (from, to) = (stroke.points[0], stroke.points[stroke.points.len() - 1]);
    let sign = |length: f32| if length.abs() < 0.03 { 0 } else { length.signum() as i32 };
    let (row, column) = from.square();
    let cells = puzzle
        .inward((row + 1, column + 1), (sign(to.down - from.down), sign(to.across - from.across)))
        .ok()?;
    let is_diagonal = sign(to.down - from.down) != 0 && sign(to.across - from.across) != 0;
    let place = pieces
        .outside
        .iter()
        .position(|(square, _)| *square == (row, column))
        .filter(|_| is_diagonal)?;
    Some(Mark {
        text: pieces.outside.remove(place).1,
        ..Mark::new(Sign::Slanted, cells, Paint::NONE)
    })
}

/// Which way a small point by the side of a cell goes, and that cell.
fn point_on_a_side(stroke: &Stroke, puzzle: &Variant) -> Option<(Sign, Spot)> {
    let [first, tip, last] = stroke.points[..] else { return None };
    let cell = tip
        .cell(puzzle)
        .filter(|_| first.square() == tip.square() && last.square() == tip.square())?;
    let middle = Place::middle_of(cell.row().into(), cell.column().into());
    let base =
        Place { down: (first.down + last.down) / 2.0, across: (first.across + last.across) / 2.0 };
    Some((
        if tip.distance_to(middle) < base.distance_to(middle) {
            Sign::Inward
        } else {
            Sign::Outward
        },
        cell,
    ))
}

/// The cells of a stroke that turns only in their middles. Its ends may be pulled in toward the next cell.
fn cells_along(stroke: &Stroke, puzzle: &Variant) -> Option<Vec<Spot>> {
    let inner = &stroke.points[1..stroke.points.len() - 1];
    let is_on_a_line = |length: f32| (length - length.round()).abs() < 0.04;
    if inner.iter().any(|point| point.on_lines() != (false, false))
        || stroke.points.iter().any(|point| is_on_a_line(point.down) || is_on_a_line(point.across))
    {
        return None;
    }

    let mut cells = vec![stroke.points[0].cell(puzzle)?];
    for point in &stroke.points[1..] {
        let (from, to) = (cells[cells.len() - 1], point.cell(puzzle)?);
        let (down, across) = from.step_to(to);
        // A run that is not straight, such as a knight's move, passes through no other cell's middle.
        let is_straight = down == 0 || across == 0 || down.abs() == across.abs();
        let steps = if is_straight { down.abs().max(across.abs()) } else { 1 };
        for step in 1..=steps {
            cells.push(puzzle.shape.moved(from, (down / steps * step, across / steps * step))?);
        }
    }
    (cells.len() > 1).then_some(cells)
}

impl Pieces {
    /// Whether a cell has a shape of some form.
    fn has(&self, form: Form, cell: Spot) -> bool {
        self.bodies.iter().any(|body| body.form == form && body.cells.contains(&cell))
    }

    /// The cells of the shape of some form that a line meets in a cell.
    fn join(&mut self, form: Form, cell: Spot) -> Option<Vec<Spot>> {
        let mut cells = None;
        for body in
            self.bodies.iter_mut().filter(|body| body.form == form && body.cells.contains(&cell))
        {
            body.is_joined = true;
            cells = Some(body.cells.clone());
        }
        cells
    }
}

/// Each of the `paths` that leaves one of some `marks` becomes a mark that goes the same way as far as there.
fn add_branches(paths: &mut Vec<Path>, marks: &mut Vec<Mark>) {
    let mut trunk = 0;
    while let Some(mark) = marks.get(trunk).cloned() {
        paths.retain(|path| {
            let reversed: Vec<Spot> = path.cells.iter().rev().copied().collect();
            let ways =
                if path.has_arrowhead { vec![&path.cells] } else { vec![&path.cells, &reversed] };
            let branch = ways.into_iter().filter(|_| path.paint == mark.paint).find_map(|cells| {
                let fork = mark.cells.iter().position(|&cell| cell == cells[0])?;
                Some([&mark.cells[..fork], cells].concat())
            });
            marks.extend(branch.clone().map(|cells| Mark { cells, ..mark.clone() }));
            branch.is_none()
        });
        trunk += 1;
    }
}

fn add_arrows(mut paths: Vec<Path>, pieces: &mut Pieces, marks: &mut Marks) {
    let mut arrows = Vec::new();
    paths.retain(|path| {
        let Some(bulb) = pieces
            .join(Form::Ring, path.cells[0])
            .or_else(|| pieces.join(Form::Disc, path.cells[0]))
        else {
            return true;
        };
        let shaft: Vec<Spot> =
            path.cells.iter().copied().skip_while(|cell| bulb.contains(cell)).collect();
        let (sign, text) = if bulb.len() == 1 {
            (Sign::Arrow, String::new())
        } else {
            (Sign::PillArrow, bulb.len().to_string())
        };
        arrows.push(Mark { sign, cells: [bulb, shaft].concat(), text, paint: path.paint });
        false
    });

    add_branches(&mut paths, &mut arrows);
    marks.known.extend(arrows);
    marks.strange.extend(paths.first().map(|_| "arrows with no circle"));
}

fn add_lines(paths: Vec<Path>, pieces: &mut Pieces, marks: &mut Marks) {
    let is_bulb = |pieces: &Pieces, cell: Spot, paint: Paint| {
        pieces.bodies.iter().any(|body| {
            body.form == Form::Disc && body.cells == [cell] && body.paint.is_like(paint)
        })
    };

    let mut thermos = Vec::new();
    let mut plain = Vec::new();
    for Path { cells, paint, .. } in paths {
        let ends = [cells[0], cells[cells.len() - 1]];
        let ends_in = |form: Form| ends.iter().all(|&end| pieces.has(form, end));
        let forms = [(Form::Diamond, Sign::DiamondLine), (Form::Ring, Sign::RingedLine)];
        if let Some((form, sign)) = forms.into_iter().find(|&(form, _)| ends_in(form)) {
            // One stroke may run on through several shapes.
            let stops: Vec<usize> = (0..cells.len())
                .filter(|&place| pieces.join(form, cells[place]).is_some())
                .collect();
            marks.known.extend(
                stops
                    .windows(2)
                    .map(|stops| Mark::new(sign, cells[stops[0]..=stops[1]].to_vec(), paint)),
            );
            continue;
        }

        // A thermometer may end in another's bulb, so the bulb at its start comes first.
        let places = [0, cells.len() - 1].into_iter().chain(1..cells.len() - 1);
        let Some(bulb) = places.into_iter().find(|&place| is_bulb(pieces, cells[place], paint))
        else {
            plain.push(Path { cells, paint, has_arrowhead: false });
            continue;
        };
        pieces.join(Form::Disc, cells[bulb]);
        let ways = [cells[..=bulb].iter().rev().copied().collect(), cells[bulb..].to_vec()];
        thermos.extend(
            ways.into_iter()
                .filter(|way| way.len() > 1)
                .map(|way| Mark::new(Sign::Thermo, way, paint)),
        );
    }

    add_branches(&mut plain, &mut thermos);
    marks.known.extend(thermos);
    marks.known.extend(
        joined(plain).into_iter().map(|path| Mark::new(Sign::Line, path.cells, path.paint)),
    );
}

/// The lines that some paths make, where two of one colour that end in one cell, and no third, are one.
fn joined(mut paths: Vec<Path>) -> Vec<Path> {
    let mut lines = Vec::new();
    let all: Vec<(Spots, Paint)> =
        paths.iter().map(|path| (path.cells.iter().collect(), path.paint)).collect();
    while !paths.is_empty() {
        let mut line = paths.remove(0);
        for _ in 0..2 {
            line.cells.reverse();
            while let Some(&end) = line.cells.last()
                && all
                    .iter()
                    .filter(|(cells, paint)| *paint == line.paint && cells.contains(end))
                    .count()
                    == 2
                && let Some(place) = paths.iter().position(|path| {
                    path.paint == line.paint
                        && [path.cells.first(), path.cells.last()].contains(&Some(&end))
                })
            {
                let mut next = paths.remove(place).cells;
                if next[0] != end {
                    next.reverse();
                }
                line.cells.extend(&next[1..]);
            }
        }
        lines.push(line);
    }
    lines
}
