{{ config(materialized='ephemeral') }}
-- Each written value with its number, its limit and what its qualifiers mean, still in the file's own unit.
with headings as (
    select
        headings.*,
        marks.* exclude (file_id),
        case when trim(headings.qualifier_text) <> '' then coalesce(meanings.meaning, 'unknown') else '' end as column_meaning,
        chosen_number(limits.point_value, limits.comma_value, decimal_mark, is_set, has_typed_cells) as detection_limit,
        name_key(headings.parameter_text) as parameter_key
    from cleaned.headings as headings
    inner join cleaned.decimal_marks as marks using (file_id)
    left join cleaned.qualifier_meanings as meanings on qualifier_key(headings.qualifier_text) = meanings.qualifier_key
    left join cleaned.value_spellings as limits on headings.limit_text = limits.text
)

select
    headings.*,
    written.value_text,
    written.results,
    -- "85%" is a number only under a heading in %.
    case when not spellings.is_percentage or contains(headings.reported_unit, '%')
        then chosen_number(spellings.point_value, spellings.comma_value, decimal_mark, is_set, has_typed_cells)
    end as number,
    spellings.meaning is not null and coalesce(spellings.point_value, spellings.comma_value) is null as is_word,
    coalesce(spellings.meaning, '') as cell_meaning
from cleaned.written_values as written
inner join headings using (heading_key)
inner join cleaned.value_spellings as spellings on written.value_text = spellings.text
