/* The C core without Python, for a processor that is only emulated. It answers each line of its input with one line.
 * Bytes are in hexadecimal, and "-" stands for none.
 *
 *   encrypt|decrypt CIPHER MODE KEY IV DATA          gives the bytes
 *   search          CIPHER BITS KEY PLAIN CIPHERTEXT gives the key's place in its range, or -1 */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "modes.h"
#include "seal.h"
#include "search.h"

#define COUNT(array) (sizeof(array) / sizeof *(array))

typedef struct {
    uint8_t data[8192];
    size_t size;
} field;

static const block_cipher *const CIPHERS[] = {&twofish, &blowfish};
static const key_search *const SEARCHES[] = {&aes_search, &twofish_search, &blowfish_search, &des_search};
static const char *const MODES[] = {[ECB] = "ecb", [CBC] = "cbc", [CFB] = "cfb", [OFB] = "ofb", [CTR] = "ctr"};

static int read_field(field *f)
{
    static char text[2 * sizeof f->data + 1];
    if (scanf("%16384s", text) != 1)
        return 0;
    for (f->size = 0; sscanf(text + 2 * f->size, "%2hhx", f->data + f->size) == 1 && *text != '-';)
        f->size++;
    return 1;
}

static int apply(const char *cipher, const char *mode_name, int decrypting, const field *key, const field *iv, field *text)
{
    if (!strcmp(cipher, "seal")) {
        seal_stream s;
        seal_start(&s, key->data, iv->data);
        seal_apply(&s, text->data, text->data, text->size);
        return 1;
    }
    for (size_t c = 0; c < COUNT(CIPHERS); c++)
        for (size_t m = 0; m < COUNT(MODES); m++) {
            stream s;
            if (strcmp(cipher, CIPHERS[c]->name) || strcmp(mode_name, MODES[m]) ||
                !stream_start(&s, CIPHERS[c], CIPHERS[c]->portable, (mode)m, key->data, key->size, iv->data))
                continue;
            stream_apply(&s, decrypting, text->data, text->data, text->size);
            return 1;
        }
    return 0;
}

static int64_t search(const char *cipher, const key_range *range)
{
    for (size_t s = 0; s < COUNT(SEARCHES); s++)
        if (!strcmp(cipher, SEARCHES[s]->name))
            return SEARCHES[s]->kernels[0]->search(range);
    return NOT_FOUND;
}

int main(void)
{
    for (size_t c = 0; c < COUNT(CIPHERS); c++)
        if (CIPHERS[c]->prepare_tables)
            CIPHERS[c]->prepare_tables();
    for (size_t s = 0; s < COUNT(SEARCHES); s++)
        if (SEARCHES[s]->prepare_tables)
            SEARCHES[s]->prepare_tables();

    static field key, first, second;
    char verb[16], cipher[16], how[16];
    while (scanf("%15s %15s %15s", verb, cipher, how) == 3 && read_field(&key) && read_field(&first) && read_field(&second)) {
        if (!strcmp(verb, "search")) {
            key_range range = {key.data, key.size, (unsigned)atoi(how), first.data, second.data};
            printf("%lld", (long long)search(cipher, &range));
        } else if (apply(cipher, how, !strcmp(verb, "decrypt"), &key, &first, &second)) {
            for (size_t i = 0; i < second.size; i++)
                printf("%02x", second.data[i]);
        }
        putchar('\n');
    }
    return 0;
}
