//! Writes a table, as a user's build script does.

use grundy::Convention;
use grundy::build::TableBuilder;
use grundy::games::chomp::{Board, Chomp};
use grundy::tables::Contents;
use std::{env, fs, path::Path};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let bar = Board::rectangle(6, 8)?;
    TableBuilder::new(Chomp).start(bar).keep(Contents::Nimbers).write("chomp")?;

    let table = TableBuilder::new(Chomp).start(bar).convention(Convention::Misere).build()?.0;
    let mut newer = table.clone();
    newer[4] += 1;

    // A table does not read what lies between its map and its checksum, so this is a sound one of
    // the length that its header is given.
    let mut large = table;
    large.resize(300_000, 0);
    large[16..20].copy_from_slice(&300_004_u32.to_le_bytes());
    large.extend(crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC).checksum(&large).to_le_bytes());
    let mut damaged = large.clone();
    damaged[200_000] ^= 1;

    for (name, bytes) in [("newer", newer), ("large", large), ("large_and_damaged", damaged)] {
        fs::write(Path::new(&env::var("OUT_DIR")?).join(format!("{name}.table")), bytes)?;
    }
    Ok(())
}
