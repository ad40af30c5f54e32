// differs: second leaves the stream in hexadecimal
#include <ostream>
void first(std::ostream& out, unsigned n) { out << "0x" << std::hex << n << std::dec; }
void second(std::ostream& out, unsigned n) { out << "0x" << std::hex << n; }
