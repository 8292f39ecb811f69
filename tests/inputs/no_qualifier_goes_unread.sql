-- This column holds "<", ">" or "ND" but is not read as a qualifier, so non-detects would pass for measurements.
-- In a wide file, name it after its result column, as in "Nitrate flag". In a long file, add its header to seeds/column_aliases.csv.
-- An "ignore" alias also settles it.
with in_wide_files as (
    select headings.file_id, headings.source_column, readings.value_text as text
    from cleaned.readings as readings
    inner join cleaned.headings as headings using (heading_key)
    inner join staging.files as files on headings.file_id = files.file_id
    where files.source = 'monitoring' and readings.reason = 'unknown_parameter'
),

in_long_files as (
    select files.file_id, columns.header, file_rows.cells[columns.cell_index] as text
    from raw.results__cells as file_rows
    inner join staging.files as files on files.source = 'results' and {{ same('file_rows', 'files', ['source_file', 'source_sheet']) }}
    inner join staging.file_columns as columns using (file_id)
    where (columns.role is null or columns.role = 'qualifier' and columns.choice > 2) and length(text) <= 40
)

select distinct files.source_file, unread.source_column
from (select * from in_wide_files union select * from in_long_files) as unread
inner join staging.files as files using (file_id)
inner join cleaned.qualifier_meanings as meanings on qualifier_key(unread.text) = meanings.qualifier_key
-- "ND" may be a state, or the result of an unknown parameter, so a word counts only under a header that suggests a qualifier.
where meanings.qualifier_key in ('<', '>', '<=', '>=', '≤', '≥')
    or meanings.meaning = 'not_detected' and regexp_matches(lower(unread.source_column), 'qual|flag|remark|detect|cens|status|code')
    and not regexp_matches(lower(unread.source_column), 'state|country')
