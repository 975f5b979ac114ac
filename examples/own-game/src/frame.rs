//! The frame buffer, laid out as the display takes it: each byte is a column of eight pixels.

use core::convert::Infallible;
use embedded_graphics::pixelcolor::BinaryColor;
use embedded_graphics::prelude::*;

const WIDTH: usize = 128;
const HEIGHT: usize = 64;

// Aligned, so that it is cleared a word at a time.
#[repr(align(4))]
pub struct Frame([[u8; WIDTH]; HEIGHT / 8]);

impl Frame {
    pub const BLANK: Self = Self([[0; WIDTH]; HEIGHT / 8]);

    pub fn bytes(&self) -> &[u8] {
        self.0.as_flattened()
    }
}

impl OriginDimensions for Frame {
    fn size(&self) -> Size {
        Size::new(WIDTH as u32, HEIGHT as u32)
    }
}

impl DrawTarget for Frame {
    type Color = BinaryColor;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<BinaryColor>>>(
        &mut self,
        pixels: I,
    ) -> Result<(), Infallible> {
        for Pixel(Point { x, y }, color) in pixels {
            let (x, y) = (x as usize, y as usize);
            if let Some(byte) = self.0.get_mut(y / 8).and_then(|band| band.get_mut(x)) {
                *byte = *byte & !(1 << (y % 8)) | u8::from(color.is_on()) << (y % 8);
            }
        }
        Ok(())
    }
}
