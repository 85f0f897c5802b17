// Crypto++'s SEAL 3.0 as a filter. Standard input holds the 20-byte key, the 4-byte index and then the data.
#include <cryptopp/seal.h>

#include <iostream>
#include <iterator>
#include <vector>

int main()
{
    const std::size_t key_size = 20, start = key_size + 4;
    std::ios::sync_with_stdio(false);
    std::vector<CryptoPP::byte> given(std::istreambuf_iterator<char>(std::cin), {});
    if (given.size() < start)
        return 2;
    CryptoPP::SEAL<CryptoPP::BigEndian>::Encryption seal(given.data(), key_size, given.data() + key_size);
    std::vector<CryptoPP::byte> made(given.size() - start);
    seal.ProcessData(made.data(), given.data() + start, made.size());
    std::cout.write(reinterpret_cast<const char *>(made.data()), made.size());
}
