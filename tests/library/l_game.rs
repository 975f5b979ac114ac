//! Edward de Bono's L-game, as a user would write it. Its positions repeat.
//!
//! On a 4x4 board, move your L to another place, and then one of the two coins or neither.

use grundy::Game;

/// A bit for each cell: of the L that is to move, of the other, and of the coins.
pub type Board = [u16; 3];

pub const START: Board = [0x0446, 0x6220, 0x8001];

pub struct LGame;

const fn mirrored(cells: u16) -> u16 {
    let swapped = (cells & 0x5555) << 1 | (cells >> 1 & 0x5555);
    (swapped & 0x3333) << 2 | (swapped >> 2 & 0x3333)
}

const fn transposed(cells: u16) -> u16 {
    let moved = (cells ^ cells >> 3) & 0x0A0A;
    let cells = cells ^ moved ^ moved << 3;
    let moved = (cells ^ cells >> 6) & 0x00CC;
    cells ^ moved ^ moved << 6
}

/// Mirroring and transposing by turns goes through all eight symmetries.
const fn next_image(cells: u16, step: usize) -> u16 {
    if step.is_multiple_of(2) { mirrored(cells) } else { transposed(cells) }
}

/// Every place of an L.
static PLACES: [u16; 48] = {
    let (mut places, mut index) = ([0; 48], 0);
    while index < 48 {
        places[index] = match index % 8 {
            0 => 0x0311 << (index / 8 % 3 + index / 24 * 4),
            step => next_image(places[index - 1], step),
        };
        index += 1;
    }
    places
};

impl Game for LGame {
    type Position = Board;
    /// The L's new place. Then 0 if no coin moves; else 16 for the first or 32 for the second, and
    /// the cell that it goes to.
    type Move = (u8, u8);

    fn next_move(&self, [own, other, coins]: Board, after: Option<(u8, u8)>) -> Option<(u8, u8)> {
        let (first, mut least) = after.map_or((0, 0), |(place, coin)| (place, coin.max(15) + 1));
        (first..48).find_map(|place| {
            let (cells, least) = (PLACES[usize::from(place)], core::mem::take(&mut least));
            (cells != own && cells & (other | coins) == 0).then_some(())?;
            let is_free = |coin: &u8| *coin == 0 || (cells | other | coins) >> (coin % 16) & 1 == 0;
            Some((place, (least..48).find(is_free)?))
        })
    }

    fn play(&self, [_, other, coins]: Board, (place, coin): (u8, u8)) -> Board {
        let second = coins & coins.wrapping_sub(1);
        let still = if coin < 32 { second } else { coins ^ second };
        let coins = if coin == 0 { coins } else { still | 1 << (coin % 16) };
        [other, PLACES[usize::from(place.min(47))], coins]
    }

    fn canonical(&self, mut board: Board) -> Board {
        let mut least = board;
        for step in 0..7 {
            board = board.map(|cells| next_image(cells, step));
            least = least.min(board);
        }
        least
    }
}
