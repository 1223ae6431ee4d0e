//! Converts the bitmaps of a game into PNGs with transparency.

use std::io::Cursor;

use image::{
    ImageReader, Limits, Rgba, RgbaImage,
    codecs::png::{CompressionType, FilterType, PngEncoder},
};
use zrf::limits;

/// The colour that Zillions draws as transparent in a piece.
const COLOUR_KEY: [u8; 3] = [0, 255, 0];

/// How many bytes the pixels will take, according to the header. `None` if it is no picture, or too large.
pub(super) fn decoded_size(bytes: &[u8]) -> Option<usize> {
    let (width, height) = reader(bytes)?.into_dimensions().ok()?;
    Some(width as usize * height as usize * size_of::<Rgba<u8>>())
}

/// The pixels of a BMP or PNG file. `None` if it is corrupt, empty or too large.
pub(super) fn decode(bytes: &[u8]) -> Option<RgbaImage> {
    Some(reader(bytes)?.decode().ok()?.into_rgba8()).filter(|pixels| !pixels.is_empty())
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
