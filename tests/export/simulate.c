// simulate CHIP ELF: runs an AVR's program in simavr until it has read all input. Its three general registers are
// standard input, standard output and a stopwatch, whose longest time in cycles goes to standard error.
#include <sim_avr.h>
#include <sim_elf.h>
#include <sim_io.h>
#include <stdio.h>
#include <stdlib.h>

enum { GPIOR0 = 0x3E, GPIOR1 = 0x4A, GPIOR2 = 0x4B };

static avr_cycle_count_t started, longest;

static uint8_t get(avr_t *chip, avr_io_addr_t address, void *context) {
    (void)chip, (void)address, (void)context;
    const int letter = getchar();
    if (letter == EOF) {
        fprintf(stderr, "%llu\n", (unsigned long long)longest);
        exit(0);
    }
    return (uint8_t)letter;
}

static void put(avr_t *chip, avr_io_addr_t address, uint8_t letter, void *context) {
    (void)chip, (void)address, (void)context;
    putchar(letter);
}

static void click(avr_t *chip, avr_io_addr_t address, uint8_t value, void *context) {
    (void)address, (void)value, (void)context;
    if (started != 0 && chip->cycle - started > longest) {
        longest = chip->cycle - started;
    }
    started = started == 0 ? chip->cycle : 0;
}

static void be_quiet(avr_t *chip, const int level, const char *format, va_list arguments) {
    (void)chip, (void)level, (void)format, (void)arguments;
}

int main(int count, char **arguments) {
    elf_firmware_t firmware = {0};
    avr_global_logger_set(be_quiet);
    if (count != 3 || elf_read_firmware(arguments[2], &firmware) != 0) {
        fputs("usage: simulate CHIP ELF\n", stderr);
        return 2;
    }
    avr_t *chip = avr_make_mcu_by_name(arguments[1]);
    avr_init(chip);
    avr_load_firmware(chip, &firmware);
    avr_register_io_read(chip, GPIOR0, get, NULL);
    avr_register_io_write(chip, GPIOR1, put, NULL);
    avr_register_io_write(chip, GPIOR2, click, NULL);
    while (avr_run(chip) == cpu_Running) {
    }
    fputs("it has crashed\n", stderr);
    return 1;
}
