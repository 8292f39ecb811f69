{{ config(materialized='ephemeral') }}
-- Each written value, converted to its parameter's unit and checked against its range.
-- A non-detect's value is its limit, or NULL if none is given.
with qualified as (
    select
        *,
        cell_meaning in ('less_than', 'not_detected') or column_meaning in ('less_than', 'not_detected') as is_below,
        cell_meaning in ('greater_than', 'over_range') or column_meaning in ('greater_than', 'over_range') as is_above,
        -- Beside "<" the number is the limit. Beside "ND" it may be a zero or a half, so a stated limit comes first.
        coalesce(number, 0) <> 0 and ('less_than' in (cell_meaning, column_meaning) or is_above) as is_own_limit
    from cleaned.reported_values
),

censored as (
    select
        *,
        (case when is_below then '<' when is_above then '>' end)::enum ('<', '>') as censor,
        -- ">" beside an empty value says that the limit is an upper one.
        (is_below and not is_own_limit or is_above and cell_meaning = 'missing') and detection_limit > 0 as uses_limit,
        case when uses_limit then detection_limit when is_below then nullif(number, 0) else number end as reported_value,
        case when uses_limit then limit_factor else factor end as used_factor,
        is_word and not is_below and not is_above as is_blank
    from qualified
),

in_units as (
    select *, converted(reported_value, used_factor, coalesce(offset_before, 0)) as value
    from censored
)

select
    in_units.*,
    case
        when is_ignored then 'ignored_parameter'
        when parameter_id is null then 'unknown_parameter'
        when reported_value is not null and value is null then 'unknown_unit'
        when 'rejected' in (cell_meaning, column_meaning) then 'rejected_by_source'
        when number is null and not is_word then 'invalid_number'
        when 'unknown' in (cell_meaning, column_meaning) and not is_blank or is_below and is_above then 'unknown_qualifier'
        when value not between parameters.min_value and parameters.max_value then 'out_of_range'
    end as reason
from in_units
inner join staging.files as files using (file_id)
left join seeds.known_parameters as parameters using (parameter_id)
-- In a wide file, ignored columns hold no results, and neither do the blanks of a column that can't be read.
where not (files.source = 'monitoring' and (is_ignored or is_blank and factor is null))
