{{ config(materialized='ephemeral') }}
-- Plain long files (the source `results`). A yes/no column may say which results are non-detects.
with file_rows as (
    {{ rows_by_role('results', [
        'location', 'date', 'year', 'month', 'day', 'time', 'depth', 'depth_unit', 'sample_id', 'replicate', 'sample_type', 'medium',
        'parameter', 'fraction', 'speciation', 'method', 'value', 'unit', 'qualifier', 'second_qualifier', 'is_censored', 'is_detected',
        'limit', 'limit_unit'
    ]) }}
),

-- Of two qualifier columns, the second is used where it rejects the result, or censors it and the first does not.
meanings as (
    select
        list(qualifier_key) filter (meaning = 'rejected') as rejecting,
        list(qualifier_key) filter (meaning not in ('rejected', 'measured', 'missing')) as censoring
    from cleaned.qualifier_meanings
),

with_one_qualifier as (
    select file_rows.* exclude (second_qualifier_text) replace (
        case
            when coalesce(second_qualifier_text, '') = '' then qualifier_text
            when list_contains(rejecting, qualifier_key(second_qualifier_text)) then second_qualifier_text
            when list_contains(rejecting || censoring, qualifier_key(qualifier_text)) then qualifier_text
            when list_contains(censoring, qualifier_key(second_qualifier_text)) then second_qualifier_text
            else qualifier_text
        end as qualifier_text
    )
    from file_rows
    cross join meanings
)

select * exclude (is_censored_text, is_detected_text, depth_note, value_note, limit_note) replace (
    coalesce(depth_unit_text, depth_note) as depth_unit_text,
    coalesce(unit_text, value_note) as unit_text,
    coalesce(limit_unit_text, if(name_key(limit_note) in (select name_key(alias) from seeds.column_aliases), null, limit_note))
        as limit_unit_text,
    flagged_qualifier(
        coalesce(says_yes(is_censored_text), not says_yes(is_detected_text)),
        coalesce(stated(is_censored_text), is_detected_text), qualifier_text, value_text
    ) as qualifier_text
)
from with_one_qualifier
