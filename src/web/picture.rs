//! Zillions' bitmaps, turned into pictures that a browser shows.

use std::io::Cursor;

use image::{
    ImageReader, Limits, Rgba, RgbaImage,
    codecs::png::{CompressionType, FilterType, PngEncoder},
};
use zrf::limits;

const GREEN: [u8; 3] = [0, 255, 0];

/// The room that a picture's header asks for, unless it is no picture or too large.
pub(super) fn unpacked_bytes(bytes: &[u8]) -> Option<usize> {
    let (width, height) = reader(bytes)?.into_dimensions().ok()?;
    Some(width as usize * height as usize * size_of::<Rgba<u8>>())
}

/// The pixels of a BMP or PNG file, if that is what the bytes are, whole and not too large.
pub(super) fn decoded(bytes: &[u8]) -> Option<RgbaImage> {
    Some(reader(bytes)?.decode().ok()?.into_rgba8()).filter(|pixels| !pixels.is_empty())
}

fn reader(bytes: &[u8]) -> Option<ImageReader<Cursor<&[u8]>>> {
    let mut reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format().ok()?;
    let mut bounds = Limits::default();
    (bounds.max_image_width, bounds.max_image_height) =
        (Some(limits::PICTURE_SIDE), Some(limits::PICTURE_SIDE));
    reader.limits(bounds);
    Some(reader)
}

/// Makes pure green transparent, as it is in a piece. It turns black, lest scaling leave a green rim.
pub(super) fn cut_out(pixels: &mut RgbaImage) {
    pixels.pixels_mut().filter(|pixel| pixel.0[..3] == GREEN).for_each(|pixel| *pixel = Rgba([0; 4]));
}

pub(super) fn png(pixels: &RgbaImage) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    let encoder = PngEncoder::new_with_quality(&mut bytes, CompressionType::Fast, FilterType::Sub);
    pixels.write_with_encoder(encoder).ok()?;
    Some(bytes)
}
