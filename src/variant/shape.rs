//! A grid's size and its houses.

use std::fmt;

use super::spot::{Marks, Spot};

/// The size of a grid, and the regions in which no digit repeats.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Shape {
    pub size: u8,
    /// The rows and columns of a box, at a size that has boxes. Rules that go by boxes use these
    /// even where other regions take their place.
    pub box_sides: Option<(u8, u8)>,
    /// The boxes, or whatever takes their place, each with a cell for every digit.
    pub regions: Vec<Vec<Spot>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HouseKind {
    Row,
    Column,
    Box,
    Region,
}

/// A row, a column or a region. It displays as its name, such as `box 4`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct House {
    pub kind: HouseKind,
    /// Its number among those of its kind, from 0.
    pub number: usize,
    pub cells: Vec<Spot>,
}

impl House {
    pub const fn noun(&self) -> &'static str {
        ["row", "column", "box", "region"][self.kind as usize]
    }

    /// The name of the rule that it stands for.
    pub fn rule(&self) -> &'static str {
        if self.kind == HouseKind::Region { "jigsaw" } else { self.noun() }
    }
}

impl fmt::Display for House {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.kind {
            // Nobody can count their way to a jigsaw's seventh region.
            HouseKind::Region => write!(f, "the region of {}", self.cells[0]),
            _ => write!(f, "{} {}", self.noun(), self.number + 1),
        }
    }
}

impl Shape {
    pub const SIZES: std::ops::RangeInclusive<usize> = 4..=16;

    /// A grid of this size with its usual boxes: the squarest, and wider than they are tall. A
    /// prime size has none.
    pub fn usual(size: u8) -> Self {
        match (2..=size.isqrt()).rfind(|&rows| size.is_multiple_of(rows)) {
            Some(rows) => Self::of_boxes(rows, size / rows),
            None => Self { size, box_sides: None, regions: Vec::new() },
        }
    }

    pub fn of_boxes(rows: u8, columns: u8) -> Self {
        let shape =
            Self { size: rows * columns, box_sides: Some((rows, columns)), regions: Vec::new() };
        Self { regions: shape.boxes(), ..shape }
    }

    /// The shape that `9`, or a box such as `2x3`, stands for.
    pub fn parse(text: &str) -> Option<Self> {
        let is_allowed = |size: usize| Self::SIZES.contains(&size);
        match text.split_once(['x', 'X', '\u{d7}']) {
            None => {
                Some(Self::usual(text.parse().ok().filter(|&size: &u8| is_allowed(size.into()))?))
            }
            Some((rows, columns)) => {
                let (rows, columns): (u8, u8) = (rows.parse().ok()?, columns.parse().ok()?);
                let fits =
                    rows > 1 && columns > 1 && is_allowed(usize::from(rows) * usize::from(columns));
                fits.then(|| Self::of_boxes(rows, columns))
            }
        }
    }

    /// Puts other regions in the place of the boxes. Each cell, in reading order, has the label of
    /// its region or none. The error is the first cell of a region of the wrong size, and that size.
    pub fn set_regions<L: PartialEq>(&mut self, labels: &[Option<L>]) -> Result<(), (Spot, usize)> {
        let mut regions = self.groups(labels);
        if let Some(wrong) = regions.iter().find(|region| region.len() != usize::from(self.size)) {
            return Err((wrong[0], wrong.len()));
        }

        // A region that is a whole row says nothing, and is how setters write that there are none.
        regions.retain(|region| region[0].row() != region[region.len() - 1].row());
        self.regions = regions;

        // Regions that are rectangles of one shape are boxes.
        let as_boxes = (2..self.size).filter(|&rows| self.size.is_multiple_of(rows));
        if let Some(boxes) = as_boxes
            .map(|rows| Self::of_boxes(rows, self.size / rows))
            .find(|boxed| boxed.regions == self.regions)
        {
            *self = boxes;
        }

        Ok(())
    }

    /// The cells with each label, in the order of their first cells.
    pub fn groups<L: PartialEq>(&self, labels: &[Option<L>]) -> Vec<Vec<Spot>> {
        let mut groups: Vec<(&L, Vec<Spot>)> = Vec::new();
        for (spot, label) in
            self.spots().zip(labels).filter_map(|(spot, label)| Some((spot, label.as_ref()?)))
        {
            match groups.iter_mut().rfind(|(known, _)| *known == label) {
                Some((_, cells)) => cells.push(spot),
                None => groups.push((label, vec![spot])),
            }
        }
        groups.into_iter().map(|(_, cells)| cells).collect()
    }

    /// The boxes, whether or not they are in force.
    pub fn boxes(&self) -> Vec<Vec<Spot>> {
        let Some((rows, columns)) = self.box_sides else { return Vec::new() };
        let corner = |number: u8| Spot::at(number / rows * rows, number % rows * columns);
        (0..self.size).map(|number| self.box_from(corner(number))).collect()
    }

    /// The cells of a window the shape of a box, from its top left corner.
    pub fn box_from(&self, corner: Spot) -> Vec<Spot> {
        let columns = self.box_sides.map_or(self.size, |sides| sides.1);
        (0..self.size)
            .map(|place| {
                Spot::at(corner.row() + place / columns, corner.column() + place % columns)
            })
            .collect()
    }

    pub fn has_boxes(&self) -> bool {
        !self.regions.is_empty() && self.regions == self.boxes()
    }

    pub fn is_jigsaw(&self) -> bool {
        self.regions != self.boxes()
    }

    /// The regions, the rows and the columns, in the order in which a person looks at them.
    pub fn houses(&self) -> Vec<House> {
        let kind = if self.has_boxes() { HouseKind::Box } else { HouseKind::Region };
        let regions = self.regions.iter().cloned().enumerate().map(|(number, cells)| House {
            kind,
            number,
            cells,
        });
        let line = |kind, start, step| {
            move |number: u8| House {
                kind,
                number: number.into(),
                cells: self
                    .ray(if start { Spot::at(number, 0) } else { Spot::at(0, number) }, step),
            }
        };

        let rows = line(HouseKind::Row, true, (0, 1));
        let columns = line(HouseKind::Column, false, (1, 0));
        regions.chain((0..self.size).map(rows)).chain((0..self.size).map(columns)).collect()
    }

    /// The number of the region that a cell is in.
    pub fn region_of(&self, spot: Spot) -> Option<usize> {
        self.regions.iter().position(|region| region.contains(&spot))
    }

    pub const fn all_digits(&self) -> Marks {
        ((1_u32 << self.size) - 1) as Marks
    }

    /// The sum of the digits of a house.
    pub const fn house_total(&self) -> i32 {
        self.size as i32 * (self.size as i32 + 1) / 2
    }

    /// The digits that pass a test.
    pub fn digits_where(&self, test: impl Fn(u8) -> bool) -> Marks {
        (1..=self.size).filter(|&digit| test(digit)).map(super::mark).sum()
    }

    pub fn spots(&self) -> impl Iterator<Item = Spot> + Clone + use<> {
        super::Values::blank(self.size).spots()
    }

    /// The cell in this row and column, counted from 0, if the grid has it.
    pub fn spot(&self, row: i32, column: i32) -> Option<Spot> {
        let fits = |line: i32| (0..self.size.into()).contains(&line);
        (fits(row) && fits(column)).then(|| Spot::at(row as u8, column as u8))
    }

    /// The cell that lies some steps down and across from another.
    pub fn moved(&self, spot: Spot, (down, across): (i32, i32)) -> Option<Spot> {
        self.spot(i32::from(spot.row()) + down, i32::from(spot.column()) + across)
    }

    /// The cells from `first` to the edge, by this step.
    pub fn ray(&self, first: Spot, step: (i32, i32)) -> Vec<Spot> {
        std::iter::successors(Some(first), |&spot| self.moved(spot, step))
            .take(self.size.into())
            .collect()
    }

    pub fn neighbours(&self, spot: Spot) -> impl Iterator<Item = Spot> + Clone {
        [(-1, 0), (0, -1), (0, 1), (1, 0)]
            .into_iter()
            .filter_map(move |step| self.moved(spot, step))
    }

    /// Every two cells that are one of these steps apart.
    pub fn pairs(&self, steps: &[(i32, i32)]) -> Vec<[Spot; 2]> {
        let from = |spot: Spot| {
            steps.iter().filter_map(move |&step| Some([spot, self.moved(spot, step)?]))
        };
        self.spots().flat_map(from).collect()
    }
}
