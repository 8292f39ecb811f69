-- For each series that has them, the range of values about a thousand times its usual level, as when µg/L is entered as mg/L.
-- Only upward, since oxygen and nitrate do fall to a thousandth of their usual level, and only for units that have such a sibling.
with shiftable as (
    select reading_key, parameter_id, value
    from cleaned.readings
    anti join cleaned.suspected_fills using (file_id, parameter_id, value)
    where censor is null
        and value > 0
        and parameter_id in (select parameter_id from seeds.known_parameters where regexp_matches(unit, 'g/L|S/cm'))
),

detected as not materialized (
    select samples.location_id, shiftable.parameter_id, shiftable.value
    from cleaned.first_results
    inner join shiftable using (reading_key)
    inner join cleaned.samples as samples using (row_key)
),

-- Divided by 1,000, a shifted value must fit its series: no more than a quarter under the lowest result.
-- Few series span so much, and only they need a median.
wide_series as (
    select location_id, parameter_id, min(value) * 1000 * 0.75 as lowest_that_fits
    from detected
    group by location_id, parameter_id
    having count(*) >= {{ var('min_values_for_unit_shift') }} and max(value) >= lowest_that_fits
),

levels as (
    select
        location_id,
        parameter_id,
        value,
        quantile_disc(value, 0.5) over (partition by location_id, parameter_id) as usual_value,
        greatest(usual_value * 1000 / {{ var('unit_shift_tolerance') }}, lowest_that_fits) as lowest_shifted,
        usual_value * 1000 * {{ var('unit_shift_tolerance') }} as highest_shifted
    from detected
    inner join wide_series using (location_id, parameter_id)
)

select location_id, parameter_id, usual_value, lowest_shifted, highest_shifted
from levels
group by all
-- Floods and spills leave a tail of values on the way up; a wrong unit leaves a separate cluster.
having count(*) filter (value between lowest_shifted and highest_shifted)
    > count(*) filter (value >= lowest_shifted / 10 and value < lowest_shifted)
