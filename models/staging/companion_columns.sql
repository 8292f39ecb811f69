-- Columns of a wide file that give another column's qualifier, yes/no non-detect flag, detection limit or unit.
-- "Nitrate flag" and "NitrateQual" go with "Nitrate (mg/L)" by name. A plain "Qualifier" goes with the result column next to it.
with words as (
    select role, name_key(alias) as word_key
    from seeds.column_aliases
    where source = 'monitoring' and role in ('qualifier', 'is_censored', 'limit', 'unit')
),

wide_columns as (
    select columns.*
    from staging.file_columns as columns
    inner join staging.layouts as layouts using (file_id)
    where layouts.source = 'monitoring'
),

headers as (
    select header, name_words(header) as header_words, name_key(without_note(header)) as header_key
    from (select distinct header from wide_columns where role is null)
),

-- What a header could be called in its companion's name: its first word, its first two words, and so on.
short_names as (
    select
        header,
        unnest(list_transform(header_words, lambda word, i: array_to_string(header_words[:i], ''))) as short_name,
        header_key
    from headers
),

stems as (
    select headers.header, words.role, left(headers.header_key, -length(words.word_key)) as stem
    from headers
    inner join words on ends_with(headers.header_key, words.word_key)
    union all
    select headers.header, words.role, substring(headers.header_key, length(words.word_key) + 1) as stem
    from headers
    inner join words on starts_with(headers.header_key, words.word_key)
),

by_name as (
    select companions.file_id, companions.position, stems.role, owners.position as owner_position
    from stems
    inner join short_names on stems.stem = short_names.short_name
    inner join wide_columns as companions on stems.header = companions.header
    inner join wide_columns as owners on short_names.header = owners.header and companions.file_id = owners.file_id
    -- "Cond" is a parameter's own name, and not the ND flag of "Co".
    where name_key(without_note(stems.header)) not in (select name_key(alias) from seeds.parameter_aliases)
        and not exists (select 1 from stems as others where others.header = owners.header and others.stem = stems.stem)
    qualify row_number() over (
        partition by companions.file_id, companions.position
        order by short_names.header_key <> stems.stem, abs(owners.position - companions.position), owners.position
    ) = 1
),

by_place as (
    select companions.file_id, companions.position, companions.role, case
        when count(*) = 1 then min(owners.position)
        else error(
            'input: ' || file_label(files.source_file, files.source_sheet) || ': the column "' || companions.header
            || '" could belong to more than one result column. Put that column''s name before it, as in "'
            || min(owners.header) || ' ' || companions.header || '".'
        )
    end as owner_position
    from wide_columns as companions
    inner join staging.files as files using (file_id)
    inner join (select * from wide_columns anti join by_name using (file_id, position) where role is null) as owners using (file_id)
    where companions.role in ('qualifier', 'is_censored', 'limit', 'unit') and abs(owners.position - companions.position) = 1
    group by companions.file_id, companions.position, companions.role, companions.header, files.source_file, files.source_sheet
)

select companions.*, wide_columns.cell_index, bracketed_note(wide_columns.header) as note
from (select * from by_name union all select * from by_place) as companions
inner join wide_columns using (file_id, position)
qualify row_number() over (partition by file_id, owner_position, companions.role order by position) = 1
