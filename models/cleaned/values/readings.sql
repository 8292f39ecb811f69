-- A reading is a checked value under its heading. Readings that say the same thing, however they are spelled, share a finding_key.
{% set finding = ['parameter_id', 'fraction', 'method_key', 'value', 'censor', 'unread_text'] %}
with readings as materialized (
    select
        heading_key,
        file_id,
        value_text,
        results,
        parameter_id,
        value,
        censor,
        is_blank,
        reason,
        fraction,
        lower(method) as method_key,
        case when reason is not null and value is null then concat(parameter_key, ' ', coalesce(number::varchar, value_text)) end as unread_text
    from cleaned.checked_values
),

findings as (
    select *, (row_number() over (order by {{ finding | join(', ') }}))::integer as finding_key
    from (select distinct {{ finding | join(', ') }} from readings)
)

select
    (row_number() over (order by heading_key, value_text))::integer as reading_key,
    findings.finding_key,
    readings.* exclude (fraction, method_key, unread_text)
from readings
inner join findings on {{ same('readings', 'findings', finding) }}
