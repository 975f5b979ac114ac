//! Games too large for the oracle's lists: a move takes one of some sets of cells.

pub struct MaskGame {
    masks: Vec<u32>,
    /// Two bits for each position: whether it is solved, and whether it is won.
    known: Vec<u8>,
}

impl MaskGame {
    /// A move takes an unbroken run in a row or a column, of one of these lengths.
    pub fn of_runs(rows: u32, columns: u32, lengths: &[u32]) -> Self {
        let mut masks = Vec::new();
        for (cell, &length) in
            (0..rows * columns).flat_map(|cell| lengths.iter().map(move |it| (cell, it)))
        {
            let run =
                |stride: u32| (0..length).map(|step| 1 << (cell + step * stride)).sum::<u32>();
            masks.extend((cell % columns + length <= columns).then(|| run(1)));
            masks.extend((cell / columns + length <= rows).then(|| run(columns)));
        }
        Self { masks, known: vec![0; 1 << (rows * columns - 2)] }
    }

    pub fn options(&self, board: u32) -> Vec<u32> {
        self.masks.iter().filter(|&&mask| board & mask == mask).map(|mask| board ^ mask).collect()
    }

    pub fn is_won(&mut self, board: u32, is_misere: bool) -> bool {
        let (byte, shift) = (board as usize / 4, board % 4 * 2);
        if self.known[byte] >> shift & 1 == 0 {
            let options = self.options(board);
            // An option that is known to be lost saves the search of those before it.
            let is_known_lost =
                |&option: &u32| self.known[option as usize / 4] >> (option % 4 * 2) & 3 == 1;
            let is_won = (is_misere && options.is_empty())
                || options.iter().any(is_known_lost)
                || options.iter().any(|&option| !self.is_won(option, is_misere));
            self.known[byte] |= (1 + 2 * u8::from(is_won)) << shift;
        }
        self.known[byte] >> shift & 2 != 0
    }
}
