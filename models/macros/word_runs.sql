-- Every run of neighbouring words, with its key and the numbers of its words.
create macro word_runs(words) as flatten(list_transform(range(1, len(words) + 1), lambda first_word:
    list_transform(range(first_word, len(words) + 1), lambda last_word:
        {'term_key': array_to_string(words[first_word:last_word], ''), 'words': range(first_word, last_word + 1)}
    )
));

-- A name as a parameter's code: "1,2-Dichloroethane" gives 1_2_dichloroethane.
create macro name_code(text) as
    array_to_string(name_words(replace(replace(replace(text, '%', ' percent '), '+', ' plus '), '#', ' count ')), '_');
