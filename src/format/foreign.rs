//! Kinds of file that are neither read nor written, and how to convert each.

use super::error::Cause;

/// A kind of file that people may expect to work.
struct Foreign {
    /// The bytes that mark it, and how far into the file they stand.
    signature: (&'static [u8], usize),
    extensions: &'static [&'static str],
    name: &'static str,
    /// How to make something that can be read of it.
    to_read: &'static str,
    /// How to make it from something that can be written.
    to_write: &'static str,
}

const fn packed(
    signature: &'static [u8],
    extensions: &'static [&'static str],
    name: &'static str,
) -> Foreign {
    let to_read = "unpack it first, or pipe it in";
    let to_write = "use .gz, or pipe the output to the program that packs it";
    Foreign { signature: (signature, 0), extensions, name, to_read, to_write }
}

const fn frame(
    signature: &'static [u8],
    extensions: &'static [&'static str],
    name: &'static str,
) -> Foreign {
    let to_read = "convert it to CSV, as with `duckdb -csv -c \"from 'FILE'\"` or pandas' to_csv";
    let to_write = "write .csv, and convert that with duckdb or pandas";
    Foreign { signature: (signature, 0), extensions, name, to_read, to_write }
}

const fn picture(
    signature: (&'static [u8], usize),
    extensions: &'static [&'static str],
    name: &'static str,
) -> Foreign {
    let to_read = if cfg!(feature = "pictures") {
        "convert it to JPEG or PNG"
    } else {
        "this build reads no pictures, so type the puzzle in"
    };
    Foreign { signature, extensions, name, to_read, to_write: "use .svg or .pdf for a picture" }
}

const fn document(
    signature: &'static [u8],
    extensions: &'static [&'static str],
    name: &'static str,
) -> Foreign {
    let to_read = "save it as .xlsx, as CSV or as text";
    let to_write = "use .csv for a spreadsheet, .pdf for a page, or .txt";
    Foreign { signature: (signature, 0), extensions, name, to_read, to_write }
}

const KINDS: &[Foreign] = &[
    frame(b"PAR1", &["parquet"], "a Parquet file"),
    frame(b"ARROW1", &["arrow", "feather"], "an Arrow file"),
    frame(b"\x89HDF", &["h5", "hdf5"], "an HDF5 file"),
    frame(b"SQLite format 3", &["sqlite", "db"], "an SQLite database"),
    frame(b"\x80\x04\x95", &["pkl", "pickle", "pt"], "a Python pickle"),
    frame(b"\x80\x05\x95", &[], "a Python pickle"),
    Foreign {
        to_read: "convert it with numpy.savetxt(\"FILE.txt\", array.reshape(-1, 81), \"%d\", \"\")",
        to_write: "write .sdm, and load that with numpy.genfromtxt(FILE, delimiter=1)",
        ..frame(b"\x93NUMPY", &["npy", "npz"], "a NumPy array")
    },
    packed(b"\x28\xb5\x2f\xfd", &["zst", "zstd"], "a zstd archive"),
    packed(b"\xfd7zXZ", &["xz", "lzma"], "an xz archive"),
    packed(b"BZh91AY&SY", &["bz2"], "a bzip2 archive"),
    packed(b"\x04\x22\x4d\x18", &["lz4"], "an LZ4 archive"),
    packed(b"7z\xbc\xaf", &["7z"], "a 7-Zip archive"),
    packed(b"Rar!\x1a", &["rar"], "a RAR archive"),
    packed(b"PK\x03\x04", &["zip"], "a zip archive"),
    packed(b"\x1f\x8b", &[], "an archive within archives"),
    Foreign { signature: (b"ustar", 257), ..packed(b"", &["tar", "tgz"], "a tar archive") },
    document(b"\xd0\xcf\x11\xe0", &["xls", "doc"], "an old or locked Office document"),
    document(b"<w:document", &["xlsx", "ods", "docx", "odt", "pptx"], "an office document"),
    picture((b"\x89PNG", 0), &[], "a PNG picture"),
    picture((b"\xff\xd8\xff", 0), &["jpg", "jpeg"], "a JPEG picture"),
    picture((b"WEBP", 8), &["webp"], "a WebP picture"),
    picture((b"%PDF", 0), &[], "a PDF"),
    picture((b"GIF8", 0), &["gif"], "a GIF picture"),
    picture((b"II*\0", 0), &["tif", "tiff"], "a TIFF picture"),
    picture((b"MM\0*", 0), &[], "a TIFF picture"),
    picture((b"\0\0\0\0\x36\0\0\0", 6), &["bmp"], "a BMP picture"),
    picture((b"ftyphei", 4), &["heic"], "a HEIC picture"),
    picture((b"ftypmif1", 4), &["heif"], "a HEIF picture"),
    picture((b"ftypavif", 4), &["avif"], "an AVIF picture"),
    picture((b"<svg", 0), &[], "an SVG picture"),
];

/// Why an input with this first line is not worth reading as text.
pub(super) fn kind_of(first_line: &[u8]) -> Option<Cause> {
    let has = |(signature, offset): (&[u8], usize)| {
        first_line.get(offset..).is_some_and(|rest| rest.starts_with(signature))
    };
    let kind = KINDS.iter().find(|kind| has(kind.signature));
    kind.map(|kind| Cause::NotText(kind.name, kind.to_read))
        .or(first_line.contains(&0).then_some(Cause::NulBytes))
}

/// Why text must not be saved under this extension, given in lower case, and what to do instead.
pub fn unwritable(extension: &str) -> Option<String> {
    let kind = KINDS.iter().find(|kind| kind.extensions.contains(&extension))?;
    Some(format!("cannot write a .{extension} file, which is {}; {}", kind.name, kind.to_write))
}
