// What the flash of the other programs is measured against.
int main(void) { return 0; }
