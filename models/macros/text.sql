-- Text with accents composed, invisible characters removed and spaces evened out. Blank text is NULL.
create macro tidy_text(text) as nullif(
    trim(regexp_replace(regexp_replace(nfc_normalize(text), '\p{Cf}', '', 'g'), '[\p{Z}\p{Cc}]+', ' ', 'g')), ''
);

-- Tidy lower-case text in which look-alike characters (full-width digits, both micro signs, subscripts) are the plain ones.
create macro plain_text(text) as translate(
    replace(replace(lower(tidy_text(text)), '℃', '°c'), '℉', '°f'),
    '０１２３４５６７８９₀₁₂₃₄₅₆₇₈₉．，：／（）［］＜＞％＋－−⁻¹²³µμº’',
    '01234567890123456789.,:/()[]<>%+---123uu°'''
);

-- The words of a name or unit, without accents or punctuation.
create macro name_words(text) as regexp_extract_all(strip_accents(plain_text(text)), '[\p{L}\p{N}]+|[%+]');

-- What names are matched on: "Site Code", "site_code" and "SITECODE" have one key.
create macro name_key(text) as array_to_string(name_words(text), '');

-- What qualifiers are matched on. Their signs matter, so only case, spaces and full stops are dropped.
create macro qualifier_key(text) as regexp_replace(plain_text(text), '[ .]', '', 'g');

-- The text in the brackets that end a heading, and the heading without them.
create macro bracketed_note(heading) as nullif(regexp_extract(plain_text(heading), '[(\[]([^()\[\]]*)[)\]]$', 1), '');
create macro without_note(heading) as regexp_replace(plain_text(heading), ' ?[(\[][^()\[\]]*[)\]]$', '');

create macro location_name(text) as nfc_normalize(upper(tidy_text(text)));

-- An id that depends on the text alone, so that it is the same in every build.
create macro stable_id(text, hex_digits) as ('0x' || left(md5(text), hex_digits))::bigint;

-- A file as messages name it.
create macro file_label(source_file, source_sheet) as source_file || coalesce(' (sheet ' || source_sheet || ')', '');
