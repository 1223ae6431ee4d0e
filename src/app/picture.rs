//! Converts the bitmaps of a game into PNGs with transparency.

use std::{borrow::Cow, io::Cursor};

use crate::limits;
use image::{
    ImageReader, Limits, Rgba, RgbaImage,
    codecs::png::{CompressionType, FilterType, PngEncoder},
};

/// The colour that Zillions draws as transparent in a piece.
const COLOUR_KEY: [u8; 3] = [0, 255, 0];

// The offsets of fields in a BMP, and their values.
const HEADER_SIZE_AT: usize = 14;
const WIDTH_AT: usize = 18;
const COMPRESSION_AT: usize = 30;
const INFO_HEADER_BYTES: u32 = 40;
const RLE8: u32 = 1;
const RLE4: u32 = 2;
/// Four bytes, in pixels of four bits.
const ROW_ALIGNMENT: u32 = 8;

/// How many bytes the pixels will take, according to the header. `None` if it is no picture, or too large.
pub(super) fn decoded_size(bytes: &[u8]) -> Option<usize> {
    let (width, height) = reader(bytes)?.into_dimensions().ok()?;
    Some(width as usize * height as usize * size_of::<Rgba<u8>>())
}

/// The pixels of a BMP or PNG file. `None` if it is corrupt, empty or too large.
pub(super) fn decode(bytes: &[u8]) -> Option<RgbaImage> {
    let (width, height) = reader(bytes)?.into_dimensions().ok()?;
    let pixels = reader(&with_padded_rows(bytes, width))?.decode().ok()?;
    Some(pixels.crop_imm(0, 0, width, height).into_rgba8()).filter(|pixels| !pixels.is_empty())
}

/// Many programs run-length encode each row of a BMP together with its padding. Windows clips that, and the decoder
/// refuses it. So it is told that the picture is as wide as the padded rows.
fn with_padded_rows(bytes: &[u8], width: u32) -> Cow<'_, [u8]> {
    let field = |at: usize| bytes.get(at..)?.first_chunk().copied().map(u32::from_le_bytes);
    let has_compression_field = bytes.starts_with(b"BM") && field(HEADER_SIZE_AT) >= Some(INFO_HEADER_BYTES);
    if !has_compression_field || !matches!(field(COMPRESSION_AT), Some(RLE8 | RLE4)) {
        return bytes.into();
    }
    let mut padded = bytes.to_vec();
    padded[WIDTH_AT..][..4].copy_from_slice(&width.next_multiple_of(ROW_ALIGNMENT).to_le_bytes());
    padded.into()
}

fn reader(bytes: &[u8]) -> Option<ImageReader<Cursor<&[u8]>>> {
    let mut reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format().ok()?;
    let mut bounds = Limits::default();
    bounds.max_image_width = Some(limits::PICTURE_SIDE);
    bounds.max_image_height = Some(limits::PICTURE_SIDE);
    reader.limits(bounds);
    Some(reader)
}

/// Makes the key colour transparent. It also turns it black, or scaling would leave a green fringe.
pub(super) fn apply_colour_key(pixels: &mut RgbaImage) {
    pixels.pixels_mut().filter(|pixel| pixel.0[..3] == COLOUR_KEY).for_each(|pixel| *pixel = Rgba([0; 4]));
}

pub(super) fn encode_png(pixels: &RgbaImage) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    let encoder = PngEncoder::new_with_quality(&mut bytes, CompressionType::Fast, FilterType::Sub);
    pixels.write_with_encoder(encoder).ok()?;
    Some(bytes)
}
