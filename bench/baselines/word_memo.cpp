// Values of words, where a move removes an inner letter whose neighbours differ. It is what a
// contestant writes: recursion, with a memo in std::unordered_map.
#include <cstdint>
#include <iostream>
#include <string>
#include <unordered_map>

static std::unordered_map<std::string, int> memo;

static int value_of(const std::string &word)
{
    const auto known = memo.find(word);
    if (known != memo.end())
        return known->second;
    uint64_t seen = 0;
    std::string option;
    for (size_t i = 1; i + 1 < word.size(); i++) {
        if (word[i - 1] == word[i + 1])
            continue;
        option.assign(word).erase(i, 1);
        seen |= uint64_t{1} << value_of(option);
    }
    return memo[word] = __builtin_ctzll(~seen);
}

int main()
{
    for (std::string word; std::cin >> word;)
        std::cout << value_of(word) << '\n';
}
