#include "text/token.h"

#include "text/floats.h"

#include <string.h>

static const bool is_punctuation[128] = {['('] = true, [')'] = true, ['{'] = true, ['}'] = true,
                                         ['['] = true, [']'] = true, ['/'] = true, ['\\'] = true,
                                         ['"'] = true, ['#'] = true, [';'] = true, ['='] = true};

static const struct keyword {
    const char *word;
    ReloadValue value;
} keywords[] = {
    {"true", {RELOAD_INTEGER, 0, {1}}},
    {"false", {RELOAD_INTEGER, 0, {}}},
    {"null", {RELOAD_NULL, 0, {}}},
    {"inf", {RELOAD_FLOAT, 0, {(int64_t)FLOAT_INFINITY}}},
    {"-inf", {RELOAD_FLOAT, 0, {(int64_t)(FLOAT_SIGN | FLOAT_INFINITY)}}},
    {"nan", {RELOAD_FLOAT, 0, {(int64_t)FLOAT_NAN}}},
};

static const struct keyword *find_keyword(const char *word, size_t size)
{
    for (size_t i = 0; i < COUNT_OF(keywords); i++) {
        if (size == strlen(keywords[i].word) && memcmp(word, keywords[i].word, size) == 0)
            return &keywords[i];
    }
    return nullptr;
}

int shown_size(const char *text, size_t size)
{
    enum { LONGEST = 60 };
    if (size <= LONGEST)
        return (int)size;
    int shown = LONGEST;
    while (shown && (text[shown] & 0xC0) == 0x80)
        shown--;
    return shown;
}

static void scan_word(struct scanner *scanner, struct token *token)
{
    token->body = scanner->next;
    token->plain = true;
    for (int byte; (byte = peek(scanner)) != END_OF_TEXT;) {
        if (byte > ' ' && byte < 0x7F && !is_punctuation[byte]) {
            scanner->next++;
        } else if (byte >= 0x80 && !space_size(scanner->next, scanner->end) &&
                   !newline_size(scanner->next, scanner->end)) {
            skip_character(scanner);
            token->plain = false;
        } else {
            break;
        }
    }
    token->size = (size_t)(scanner->next - token->body);
}

static bool scan_keyword(struct scanner *scanner, struct token *token)
{
    scanner->next++;
    scan_word(scanner, token);
    const struct keyword *keyword = find_keyword(token->body, token->size);
    if (!keyword)
        return scanner_halt(scanner, token->start, RELOAD_ERROR_SYNTAX,
                            "#%.*s is none of #true, #false, #null, #inf, #-inf and #nan; "
                            "a comment starts with //",
                            shown_size(token->body, token->size), token->body);
    token->kind = TOKEN_KEYWORD;
    token->keyword = keyword->value;
    return true;
}

/* The functions that take a `word` move its start past what they accept. */
struct word {
    const char *next, *end;
};

static bool take_either(struct word *word, char one, char other)
{
    if (word->next == word->end || (*word->next != one && *word->next != other))
        return false;
    word->next++;
    return true;
}

static bool take_digits(struct word *word, unsigned radix)
{
    if (word->next == word->end || digit_value(*word->next) >= radix)
        return false;
    while (word->next < word->end && (digit_value(*word->next) < radix || *word->next == '_'))
        word->next++;
    return true;
}

static uint8_t take_radix(struct word *word)
{
    if (word->end - word->next < 2 || word->next[0] != '0')
        return 10;
    char letter = word->next[1];
    if (letter != 'x' && letter != 'o' && letter != 'b')
        return 10;
    word->next += 2;
    return letter == 'x' ? 16 : letter == 'o' ? 8 : 2;
}

static bool take_number(struct word *word, struct token *token)
{
    token->kind = TOKEN_INTEGER;
    take_either(word, '+', '-');
    token->radix = take_radix(word);
    if (!take_digits(word, token->radix))
        return false;
    if (token->radix == 10 && take_either(word, '.', '.')) {
        token->kind = TOKEN_FLOAT;
        if (!take_digits(word, 10))
            return false;
    }
    if (token->radix == 10 && take_either(word, 'e', 'E')) {
        token->kind = TOKEN_FLOAT;
        take_either(word, '+', '-');
        if (!take_digits(word, 10))
            return false;
    }
    return word->next == word->end;
}

static bool starts_like_a_number(struct word word)
{
    take_either(&word, '+', '-');
    take_either(&word, '.', '.');
    return word.next < word.end && digit_value(*word.next) < 10;
}

static bool classify_word(struct scanner *scanner, struct token *token)
{
    struct word word = {token->body, token->body + token->size};
    int shown = shown_size(token->body, token->size);
    if (starts_like_a_number(word))
        return take_number(&word, token) ||
               scanner_halt(scanner, token->start, RELOAD_ERROR_SYNTAX,
                            "%.*s is not a number such as 9999 or 0.5; if it is text, quote it",
                            shown, token->body);
    if (find_keyword(token->body, token->size))
        return scanner_halt(scanner, token->start, RELOAD_ERROR_SYNTAX,
                            "write #%.*s for the value, or \"%.*s\" for the text", shown,
                            token->body, shown, token->body);
    token->kind = TOKEN_STRING;
    return true;
}

static bool scan_token(struct scanner *scanner, struct token *token, const char *expected)
{
    *token = (struct token){.start = scanner->next};
    int second = peek_at(scanner, 1);
    if (peek(scanner) == '"' || (peek(scanner) == '#' && (second == '#' || second == '"')))
        return scan_quoted(scanner, token);
    if (peek(scanner) == '#')
        return scan_keyword(scanner, token);
    scan_word(scanner, token);
    if (!token->size)
        return scanner_expected(scanner, expected);
    return !scanner->halted && classify_word(scanner, token);
}

static bool scan_annotation(struct scanner *scanner, struct token *token)
{
    skip_node_space(scanner);
    if (!scan_token(scanner, token, "an annotation"))
        return false;
    if (token->kind != TOKEN_STRING)
        return scanner_halt(scanner, token->start, RELOAD_ERROR_SYNTAX,
                            "an annotation must be a string");
    skip_node_space(scanner);
    if (!accept_byte(scanner, ')'))
        return scanner_expected(scanner, "')'");
    skip_node_space(scanner);
    return true;
}

bool scan_term(struct scanner *scanner, struct term *term, const char *expected)
{
    term->start = scanner->next;
    term->annotation.kind = TOKEN_NONE;
    if (accept_byte(scanner, '(') && !scan_annotation(scanner, &term->annotation))
        return false;
    return scan_token(scanner, &term->token, expected);
}
