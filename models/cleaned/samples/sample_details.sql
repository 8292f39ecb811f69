-- Each different combination of the details that some files give about a sample.
with written as (
    select *, plain_text(time_text) as plain_time, plain_text(depth_text) as plain_depth
    from (select distinct time_text, depth_text, depth_unit_text, sample_type_text, medium_text from staging.sample_rows)
),

depth_units as (
    select name_key(unit) as unit_key, min(factor) as factor from seeds.units where base_unit = 'm' group by all
    union all
    select '', 1
),

read as (
    select
        written.*,
        time_of_day(plain_time) as sample_time,
        number_with_point(replace(regexp_replace(plain_depth, ' ?m$', ''), ',', '.')) * depth_units.factor as depth_m
    from written
    left join depth_units on coalesce(name_key(depth_unit_text), '') = depth_units.unit_key
),

blanks as (
    select list(qualifier_key) as blank_keys from cleaned.qualifier_meanings where meaning = 'missing'
)

select
    read.* exclude (plain_time, plain_depth) replace (round(depth_m, 6) + 0.0 as depth_m),
    coalesce(sample_time is null and not list_contains(blank_keys, plain_time), false) as has_invalid_time,
    -- A depth such as "surface" has no number, but still tells samples apart.
    case when depth_m is null and not list_contains(blank_keys, plain_depth) then plain_depth end as depth_name
from read
cross join blanks
