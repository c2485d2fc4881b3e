"""What the compiled build is made from: primitives with C twins, marks and the linker."""
