use crate::grid::by_name;

/// Defines the enum and its names from one list.
macro_rules! techniques {
    ($($(#[$doc:meta])* $variant:ident = $name:literal,)*) => {
        /// A named way to make progress. It displays as its name, such as `x-wing`, and sorts
        /// easiest first.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Technique {
            $($(#[$doc])* $variant,)*
        }

        impl Technique {
            /// Every technique, easiest first.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// The name that the command line and JSON use.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }
        }
    };
}

techniques! {
    /// The last blank cell of a house.
    FullHouse = "full-house",
    /// The only place for a digit in a house.
    HiddenSingle = "hidden-single",
    /// Pointing that at once leaves a hidden single.
    DirectPointing = "direct-pointing",
    /// Claiming that at once leaves a hidden single.
    DirectClaiming = "direct-claiming",
    /// A hidden pair that at once leaves a hidden single.
    DirectHiddenPair = "direct-hidden-pair",
    /// The only candidate of a cell.
    NakedSingle = "naked-single",
    /// A hidden triple that at once leaves a hidden single.
    DirectHiddenTriple = "direct-hidden-triple",
    /// A box confines a digit to one line.
    Pointing = "pointing",
    /// A line confines a digit to one box.
    Claiming = "claiming",
    /// Two cells of a house with two digits between them.
    NakedPair = "naked-pair",
    /// Two lines confine a digit to two crossing lines.
    XWing = "x-wing",
    /// Two digits with two cells between them in a house.
    HiddenPair = "hidden-pair",
    /// Three cells of a house with three digits between them.
    NakedTriple = "naked-triple",
    /// Three lines confine a digit to three crossing lines.
    Swordfish = "swordfish",
    /// Three digits with three cells between them in a house.
    HiddenTriple = "hidden-triple",
    /// Two strong links on one digit, in parallel lines.
    Skyscraper = "skyscraper",
    /// Two strong links on one digit, in a row and a column.
    TwoStringKite = "two-string-kite",
    /// Two strong links on one digit, one of them in a box.
    TurbotFish = "turbot-fish",
    /// Three cells of two candidates, one seeing the others.
    XyWing = "xy-wing",
    /// A turbot fish with a group of cells at the end of a link.
    EmptyRectangle = "empty-rectangle",
    /// An X-wing but for extra candidates in one box.
    FinnedXWing = "finned-x-wing",
    /// An XY-wing whose middle cell has all three digits.
    XyzWing = "xyz-wing",
    /// Four cells that must not be left with the same two digits.
    UniqueRectangle = "unique-rectangle",
    /// A unique rectangle that shows by the places of one of its digits.
    HiddenRectangle = "hidden-rectangle",
    /// A unique rectangle some of whose corners have been filled.
    AvoidableRectangle = "avoidable-rectangle",
    /// A loop of six cells or more that must not be left with the same two digits.
    UniqueLoop = "unique-loop",
    /// Four cells of a house with four digits between them.
    NakedQuad = "naked-quad",
    /// Four lines confine a digit to four crossing lines.
    Jellyfish = "jellyfish",
    /// Four digits with four cells between them in a house.
    HiddenQuad = "hidden-quad",
    /// Three or more strong links on one digit.
    XChain = "x-chain",
    /// Two colours along the strong links of one digit.
    SimpleColoring = "simple-coloring",
    /// A cell of two candidates and an almost locked set.
    AlsWing = "als-wing",
    /// Cells of a line and a box that cross, with as many digits as they are cells.
    SueDeCoq = "sue-de-coq",
    /// The whole grid must not be left with two candidates everywhere.
    Bug = "bug",
    /// Twelve cells in four boxes that three digits cannot fill.
    Tridagon = "tridagon",
    /// A swordfish but for extra candidates in one box.
    FinnedSwordfish = "finned-swordfish",
    /// Two coloured clusters, one of which sees the other.
    MultiColoring = "multi-coloring",
    /// A jellyfish but for extra candidates in one box.
    FinnedJellyfish = "finned-jellyfish",
    /// No way to fill two cells uses some candidate.
    AlignedPairExclusion = "aligned-pair-exclusion",
    /// A chain of cells that all have the same two candidates.
    RemotePair = "remote-pair",
    /// A chain through cells of two candidates.
    XyChain = "xy-chain",
    /// Two cells with the same two candidates, joined by a strong link.
    WWing = "w-wing",
    /// Any other chain of alternating strong and weak links.
    Aic = "aic",
    /// A chain in which a node may be a digit's cells in one line and box.
    GroupedAic = "grouped-aic",
    /// Two almost locked sets that share a digit which only one can hold.
    AlsXz = "als-xz",
    /// Three almost locked sets in a row.
    AlsXyWing = "als-xy-wing",
    /// Any other chain with an almost locked set among its nodes.
    AlsChain = "als-chain",
    /// No way to fill three cells uses some candidate.
    AlignedTripleExclusion = "aligned-triple-exclusion",
    /// One digit alone leads from an assumption to a contradiction.
    Nishio = "nishio",
    /// Each candidate of a cell would lock a set, and all those sets hold one digit.
    DeathBlossom = "death-blossom",
    /// Every candidate of a cell leads to the same result.
    CellForcingChain = "cell-forcing-chain",
    /// Every place for a digit in a house leads to the same result.
    RegionForcingChain = "region-forcing-chain",
    /// A forcing chain whose links build on its earlier eliminations.
    DynamicForcingChain = "dynamic-forcing-chain",
    /// A forcing chain with other chains inside it.
    NestedForcingChain = "nested-forcing-chain",
    /// No technique applied, so search supplied a digit.
    Search = "search",
}

impl Technique {
    /// Whether it fills a cell with no other reasoning than its own house or candidates.
    pub const fn is_single(self) -> bool {
        matches!(self, Self::FullHouse | Self::HiddenSingle | Self::NakedSingle)
    }

    /// When players learn it: 1 for singles, 2 basics, 3 patterns, 4 chains, 5 sets in chains, 6
    /// forcing chains and 7 nested ones. Search, which is no technique, is 8.
    pub const fn tier(self) -> u8 {
        use Technique::*;
        match self {
            FullHouse | HiddenSingle | NakedSingle => 1,
            Pointing | Claiming | NakedPair | HiddenPair | NakedTriple | HiddenTriple
            | NakedQuad | HiddenQuad => 2,
            DirectPointing | DirectClaiming | DirectHiddenPair | DirectHiddenTriple => 2,
            XWing | Swordfish | Jellyfish | FinnedXWing | FinnedSwordfish | FinnedJellyfish => 3,
            Skyscraper | TwoStringKite | TurbotFish | EmptyRectangle | SimpleColoring => 3,
            XyWing | XyzWing | WWing | RemotePair => 3,
            UniqueRectangle | HiddenRectangle | AvoidableRectangle | UniqueLoop | Bug => 3,
            XChain | MultiColoring | XyChain | Aic | GroupedAic => 4,
            AlsWing | SueDeCoq | AlsXz | AlignedPairExclusion => 4,
            AlsXyWing | AlsChain | DeathBlossom | AlignedTripleExclusion | Tridagon => 5,
            Nishio | CellForcingChain | RegionForcingChain | DynamicForcingChain => 6,
            NestedForcingChain => 7,
            Search => 8,
        }
    }

    /// The plain form of a direct technique; any other is its own.
    pub(crate) const fn plain(self) -> Self {
        match self {
            Self::DirectPointing => Self::Pointing,
            Self::DirectClaiming => Self::Claiming,
            Self::DirectHiddenPair => Self::HiddenPair,
            Self::DirectHiddenTriple => Self::HiddenTriple,
            other => other,
        }
    }

    /// Whether it holds only for a puzzle with one solution.
    pub(super) const fn needs_uniqueness(self) -> bool {
        matches!(
            self,
            Self::UniqueRectangle
                | Self::HiddenRectangle
                | Self::AvoidableRectangle
                | Self::UniqueLoop
                | Self::Bug
        )
    }
}

by_name!(Technique, "a technique, such as x-wing");
