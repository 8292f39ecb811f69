-- Text without stray spaces, of whatever kind: none at the ends, and one between words.
create macro tidy(text) as trim(regexp_replace(text, '[\s\pZ]+', ' ', 'g'));
