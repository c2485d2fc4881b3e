/* Searches standard input as the scanner does, and prints a sum of the places that it finds. */
#include "toklex/_native/primitives.h"

int main(void) {
    static unsigned char chars[1 << 16];
    Py_ssize_t size = fread(chars, 1, sizeof chars - TOKLEX_PADDING, stdin), sum = 0;
    ToklexText text = {chars, size};
    for (Py_ssize_t pos = 0; pos < size; sum += ++pos) {
        if (chars[pos] == '#') pos = toklex_find(text, pos, "\r\n");
        else if (chars[pos] == '\'') pos = toklex_find(text, pos + 1, "'\"\\\r\n");
        else if (chars[pos] == '\n') pos = toklex_skip(text, pos + 1, " - ") - 1;
        else if (chars[pos] >= 'a') pos = toklex_skip(text, pos + 1, "a-zA-Z0-9_-_") - 1;
    }
    printf("%zd\n", sum);
}
