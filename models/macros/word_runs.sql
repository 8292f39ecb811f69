-- A set of a phrase's words is a number with one bit for each word.
create macro word_mask(first_word, last_word) as (1::bigint << last_word) - (1::bigint << (first_word - 1));

-- Every run of neighbouring words, with its key.
create macro word_runs(words) as flatten(list_transform(range(1, len(words) + 1), lambda first_word:
    list_transform(range(first_word, len(words) + 1), lambda last_word:
        {'term_key': array_to_string(words[first_word:last_word], ''), 'words': word_mask(first_word, last_word)}
    )
));

-- Whether the sets hold all the words between them, and none twice.
create macro cover_once(masks, word_count) as
    list_sum(masks) = word_mask(1, word_count) and list_bit_or(masks) = word_mask(1, word_count);
