-- A reading is a written value under a heading, converted to its parameter's unit and checked against its range.
-- A non-detect's value is its limit, or NULL if none is given.
with qualified as (
    select
        *,
        list_has_any(meanings, ['less_than', 'not_detected']) as is_below,
        list_has_any(meanings, ['greater_than', 'over_range']) as is_above,
        -- Beside "<" the number is the limit. Beside "ND" it may be a zero or a half, so a stated limit comes first.
        coalesce(number, 0) <> 0 and list_has_any(meanings, ['less_than', 'greater_than', 'over_range']) as is_own_limit
    from cleaned.reported_values
),

censored as (
    select
        *,
        (case when is_below then '<' when is_above then '>' end)::enum ('<', '>') as censor,
        -- ">" beside an empty value says that the limit is an upper one.
        (is_below and not is_own_limit or is_above and meanings[1] = 'missing') and detection_limit > 0 as uses_limit,
        case when uses_limit then detection_limit when is_below then nullif(number, 0) else number end as reported_value,
        case when uses_limit then limit_factor else factor end as used_factor,
        is_word and not is_below and not is_above as is_blank
    from qualified
),

in_units as (
    select *, converted(reported_value, used_factor, coalesce(offset_before, 0)) as value
    from censored
),

checked as (
    select
        in_units.*,
        case
            when is_ignored then 'ignored_parameter'
            when parameter_id is null then 'unknown_parameter'
            when reported_value is not null and value is null then 'unknown_unit'
            when list_contains(meanings, 'rejected') then 'rejected_by_source'
            when number is null and not is_word then 'invalid_number'
            when list_contains(meanings, 'unknown') and not is_blank or is_below and is_above then 'unknown_qualifier'
            when value not between parameters.min_value and parameters.max_value then 'out_of_range'
        end as reason
    from in_units
    inner join staging.files as files using (file_id)
    left join seeds.known_parameters as parameters using (parameter_id)
    -- In a wide file, ignored columns hold no results, and neither do the blanks of a column that can't be read.
    where not (files.source = 'monitoring' and (is_ignored or is_blank and factor is null))
)

select
    (row_number() over (order by heading_key, value_text))::integer as reading_key,
    -- Readings that say the same thing, however they are spelled, share a finding_key.
    (dense_rank() over (
        order by parameter_id, fraction, lower(method), value, censor,
            case when reason is not null and value is null then concat(parameter_key, ' ', coalesce(number::varchar, value_text)) end
    ))::integer as finding_key,
    heading_key,
    file_id,
    value_text,
    results,
    parameter_id,
    value,
    censor,
    is_blank,
    reason
from checked
