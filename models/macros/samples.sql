-- Whether a text has the words of a row of seeds/set_aside_samples.csv: as the whole of it, its end, or any part.
-- Numbers are dropped, so that "Blank 2" is a blank.
create macro has_words(text, words, matching) as
    ' ' || trim(regexp_replace(lower(text), '[^a-z\x80-\x{ffff}]+', ' ', 'g')) || ' '
    like case matching when 'whole' then ' ' else '% ' end
        || lower(words)
        || case matching when 'part' then ' %' else ' ' end;

-- The kind of sample that such a row stands for.
create macro set_aside_kind(reason, words) as case
    when reason <> 'quality_control' then reason
    when regexp_matches(lower(words), '(lab|laboratory|method|reagent) blank') then 'lab_blank'
    when contains(lower(words), 'blank') then 'field_blank'
    when contains(lower(words), 'spike') then 'spike'
    else 'other_qc'
end;

create macro is_water_type(text) as
    text in ('river', 'lake', 'estuary', 'sea', 'groundwater', 'effluent', 'drinking');

-- Whether a header has the words of a row of seeds/column_hints.csv. A capital inside a word starts a new one.
create macro has_hint(header, words) as regexp_matches(
    array_to_string(name_words(regexp_replace(header, '([a-z])([A-Z])', '\1 \2', 'g')), ' '),
    '\b(?:' || words || ')\b'
);
