-- A reading is a written value under a heading, converted to its parameter's unit and checked against its range.
-- A non-detect's value is its limit, or NULL if none is given.
with censored as (
    select
        *,
        list_has_any(meanings, ['less_than', 'not_detected']) as is_below,
        list_has_any(meanings, ['greater_than', 'over_range']) as is_above,
        (case when is_below then '<' when is_above then '>' end)::enum ('<', '>') as censor,
        -- Beside "<" the number is the limit. Beside "ND" it may be a zero or a half, so a stated limit comes first.
        censor is not null and coalesce(detection_limit, 0) <> 0
            and (coalesce(number, 0) = 0 or not list_has_any(meanings, ['less_than', 'greater_than', 'over_range'])) as uses_limit,
        case when uses_limit then detection_limit when is_below then nullif(number, 0) else number end as reported_value,
        converted(reported_value, if(uses_limit, limit_factor, factor), coalesce(offset_before, 0)) as value,
        not is_unreadable and number is null and censor is null as is_blank
    from cleaned.reported_values
),

checked as (
    select
        censored.*,
        files.source_file,
        files.source_sheet,
        case
            when is_ignored then 'ignored_parameter'
            when parameter_id is null then 'unknown_parameter'
            when reported_value is not null and value is null then 'unknown_unit'
            when list_contains(meanings, 'rejected') then 'rejected_by_source'
            when is_unreadable then 'invalid_number'
            when list_contains(meanings, 'unknown') and not is_blank or is_below and is_above then 'unknown_qualifier'
            when value not between parameters.min_value and parameters.max_value then 'out_of_range'
        end as reason
    from censored
    inner join staging.files as files using (file_id)
    left join seeds.known_parameters as parameters using (parameter_id)
    -- In a wide file, ignored columns hold no results, and neither do the blanks of a column that can't be read.
    where not (files.source = 'monitoring' and (is_ignored or is_blank and factor is null))
)

select
    (row_number() over (order by heading_key, value_text))::integer as reading_key,
    -- Readings that say the same thing, however they are spelled, share a finding_key.
    (dense_rank() over (
        order by parameter_id, fraction, method, value, censor,
            case when reason is not null and value is null then name_key(parameter_text) || ' ' || lower(trim(value_text)) end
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
