//! An emulated micro:bit: its UART and I2C bus, and through QEMU's test sockets its pins, memory and power.

use std::io::{self, BufRead, BufReader, Write};
use std::os::unix::net::{UnixListener, UnixStream};
use std::process::{self, Child, Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

pub const PATIENCE: Duration = Duration::from_secs(20);
const RAM: u32 = 0x2000_0000;
const RAM_BYTES: usize = 16 * 1024;
const PAINT: &str = "cc";
const GPIO_OUT: u32 = 0x5000_0504;
const RX_PIN_CONFIG: u32 = 0x5000_0700 + 4 * 25;
const FLASH_MODE: u32 = 0x4001_E504;
const FLASH_ERASE_PAGE: u32 = 0x4001_E508;
const SAVE_PAGES: [u32; 2] = [254 * 1024, 255 * 1024];

/// The two pages of saves, in pieces as long as a padded save.
pub type Pages = [[[u8; 16]; 64]; 2];

struct Line(BufReader<UnixStream>);

impl Line {
    fn send(&mut self, text: &str) {
        self.0.get_mut().write_all(text.as_bytes()).expect("QEMU is running");
    }

    fn receive(&mut self) -> String {
        let mut line = String::new();
        assert_ne!(
            self.0.read_line(&mut line).expect("an answer comes in time"),
            0,
            "QEMU has ended"
        );
        line.trim().into()
    }
}

/// Ends QEMU also when a check fails.
struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

pub struct Microbit {
    _qemu: Process,
    uart: Line,
    bus: Line,
    control: Line,
    most_ram: usize,
}

impl Microbit {
    /// A board that is switched off.
    pub fn new(elf: &str) -> io::Result<Self> {
        Self::launch(elf, Command::new("qemu-system-arm"))
    }

    /// The same, and each write to a register of its I2C bus. They must be read, or QEMU waits.
    pub fn with_i2c(elf: &str) -> io::Result<(Self, impl Iterator<Item = (u32, u32)> + use<>)> {
        // QEMU has no devices for the bus, but logs what is done to it.
        let ((log, to_log), mut command) = (io::pipe()?, Command::new("qemu-system-arm"));
        command.args(["-d", "unimp"]).stderr(to_log);
        let writes = BufReader::new(log).lines().map_while(Result::ok).filter_map(|line| {
            let (register, rest) =
                line.strip_prefix("microbit_i2c_write: 0x")?.split_once(" <- 0x")?;
            let number = |digits| u32::from_str_radix(digits, 16).ok();
            number(register).zip(number(rest.split(' ').next()?))
        });
        Ok((Self::launch(elf, command)?, writes))
    }

    fn launch(elf: &str, mut command: Command) -> io::Result<Self> {
        let folder = env::temp_dir().join(format!("toy-player-{}", process::id()));
        fs::create_dir(&folder)?;
        // At about a microsecond an instruction, the toy's waits take few instructions.
        command.args(
            "-M microbit -accel tcg -icount shift=10 -seed 1 -S -display none -qtest-log none"
                .split(' '),
        );
        let mut listeners = Vec::new();
        for option in ["-serial", "-qtest", "-qmp"] {
            listeners.push(UnixListener::bind(folder.join(option))?);
            command.arg(option).arg(format!("unix:{}", folder.join(option).display()));
        }
        let mut qemu = Process(command.args(["-kernel", elf]).stdin(Stdio::null()).spawn()?);
        let mut accept = |listener: &UnixListener| -> io::Result<Line> {
            listener.set_nonblocking(true)?;
            while qemu.0.try_wait()?.is_none() {
                if let Ok((stream, _)) = listener.accept() {
                    stream.set_nonblocking(false)?;
                    stream.set_read_timeout(Some(PATIENCE))?;
                    return Ok(Line(BufReader::new(stream)));
                }
                thread::sleep(Duration::from_millis(10));
            }
            Err(io::Error::other("QEMU did not start"))
        };
        let lines = (accept(&listeners[0]), accept(&listeners[1]), accept(&listeners[2]));
        fs::remove_dir_all(folder)?;
        let mut board =
            Self { _qemu: qemu, uart: lines.0?, bus: lines.1?, control: lines.2?, most_ram: 0 };
        board.order("qmp_capabilities");
        board.paint_ram();
        Ok(board)
    }

    fn order(&mut self, command: &str) {
        self.control.send(&format!("{{\"execute\": \"{command}\"}}\n"));
        let mut awaited =
            if command == "system_reset" { vec!["return", "RESET"] } else { vec!["return"] };
        while !awaited.is_empty() {
            let line = self.control.receive();
            assert!(!line.contains("\"error\""), "{line}");
            awaited.retain(|word| !line.contains(word));
        }
    }

    /// Returns the answer's hexadecimal digits.
    fn access(&mut self, command: String) -> String {
        self.bus.send(&(command + "\n"));
        let answer = self.bus.receive();
        answer
            .strip_prefix("OK")
            .unwrap_or_else(|| panic!("{answer}"))
            .trim_start_matches(" 0x")
            .into()
    }

    fn read_word(&mut self, address: u32) -> u32 {
        u32::from_str_radix(&self.access(format!("readl {address}")), 16).expect("a word")
    }

    fn write_word(&mut self, address: u32, word: u32) {
        self.access(format!("writel {address} {word}"));
    }

    fn paint_ram(&mut self) {
        self.access(format!("memset {RAM} {RAM_BYTES} 0x{PAINT}"));
    }

    /// The most RAM that the toy has used so far: all but the longest stretch of paint.
    pub fn most_ram(&mut self) -> usize {
        let (ram, word) = (self.access(format!("read {RAM} {RAM_BYTES}")), PAINT.repeat(4));
        let words: Vec<bool> =
            ram.as_bytes().chunks(8).map(|chunk| chunk == word.as_bytes()).collect();
        let unused = words.split(|is_painted| !is_painted).map(<[bool]>::len).max().unwrap_or(0);
        self.most_ram = self.most_ram.max(RAM_BYTES - 4 * unused);
        self.most_ram
    }

    pub fn saves(&mut self) -> Pages {
        let digits = self.access(format!("read {} {}", SAVE_PAGES[0], size_of::<Pages>()));
        let mut pages: Pages = [[[0; _]; _]; _];
        for (index, byte) in pages.as_flattened_mut().as_flattened_mut().iter_mut().enumerate() {
            *byte = u8::from_str_radix(&digits[2 * index..][..2], 16).expect("a byte");
        }
        pages
    }

    /// Cuts the power, which loses the RAM, puts these saves in flash, and switches on.
    pub fn restart(&mut self, saves: &Pages) {
        self.order("stop");
        self.most_ram();
        self.paint_ram();
        for (saves, page) in saves.iter().zip(SAVE_PAGES) {
            for (register, value) in [(FLASH_MODE, 2), (FLASH_ERASE_PAGE, page), (FLASH_MODE, 1)] {
                self.write_word(register, value);
            }
            let words = saves.as_flattened().as_chunks().0.iter().zip((page..).step_by(4));
            for (&word, address) in words.filter(|(word, _)| **word != [0xFF; 4]) {
                self.write_word(address, u32::from_le_bytes(word));
            }
        }
        self.order("system_reset");
        self.order("cont");
    }

    pub fn line(&mut self) -> String {
        self.uart.receive()
    }

    pub fn type_keys(&mut self, keys: &str) {
        self.uart.send(keys);
    }

    /// Whether the UART's receiving pin is an input that is pulled up.
    pub fn is_rx_pulled_up(&mut self) -> bool {
        self.read_word(RX_PIN_CONFIG) == 0b1100
    }

    /// Watches the pins for a few frames. Returns, for each of the matrix's three rows, the columns
    /// that were on.
    pub fn watch_leds(&mut self) -> [u32; 3] {
        let (mut lit, mut last_row, mut changes, start) = ([0; 3], 3, [0; 3], Instant::now());
        while changes.iter().any(|&count| count < 8) {
            assert!(start.elapsed() < PATIENCE, "the display is not being driven");
            let pins = self.read_word(GPIO_OUT);
            let Some(row) = (0..3).find(|row| pins >> (13 + row) & 1 == 1) else { continue };
            lit[row] |= !pins >> 4 & 0x1FF;
            changes[row] += u32::from(row != last_row);
            last_row = row;
        }
        lit
    }

    pub fn set_pin(&mut self, pin: u8, is_high: bool) {
        let level = u8::from(is_high);
        self.access(format!("set_irq_in /machine/nrf51 unnamed-gpio-in {pin} {level}"));
    }

    /// Holds these pins low for a few frames.
    pub fn press(&mut self, pins: &[u8]) {
        for is_high in [false, true] {
            pins.iter().for_each(|&pin| self.set_pin(pin, is_high));
            self.watch_leds();
        }
    }
}
