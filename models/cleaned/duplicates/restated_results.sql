-- One measurement reported twice, such as nitrate as N and as NO3, or flow in m³/s and ft³/s. The two are rounded
-- separately, so they need only agree to the digits written, and within restatement_tolerance.
-- The one that needed no conversion is kept.
with headings as (
    select heading_key, parameter_id, fraction, factor, abs(log10(factor) - round(log10(factor))) > 1e-9 as is_converted
    from cleaned.headings
),

forms as (
    select
        readings.reading_key,
        readings.parameter_id,
        readings.value,
        readings.censor,
        headings.fraction,
        headings.is_converted,
        -- Half of the last digit, and 2% for figures such as 1200 and for rounded factors.
        headings.factor * 0.5 / pow(10, length(regexp_extract(coalesce(readings.value_text, ''), '[.,](\d+)', 1)))
            + 0.02 * abs(readings.value) as rounding
    from cleaned.readings as readings
    inner join headings using (heading_key)
    where readings.value is not null
        and readings.parameter_id in (select parameter_id from headings group by parameter_id having count(distinct is_converted) = 2)
),

results as (
    select *
    from cleaned.first_results
    inner join forms using (reading_key)
    inner join cleaned.sample_keys using (row_key)
)

select restated.row_key, restated.reading_key, kept.row_key as kept_row_key, kept.reading_key as kept_reading_key
from results as restated
inner join results as kept on {{ same('restated', 'kept', ['sample_key', 'parameter_id', 'fraction', 'censor']) }}
where restated.is_converted
    and not kept.is_converted
    and abs(restated.value - kept.value) <= restated.rounding + kept.rounding
    and abs(restated.value - kept.value) <= {{ var('restatement_tolerance') }} * greatest(abs(restated.value), abs(kept.value))
qualify row_number() over (
    partition by restated.row_key, restated.reading_key order by abs(restated.value - kept.value), kept.row_key, kept.reading_key
) = 1
