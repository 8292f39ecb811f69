{{ config(materialized='ephemeral') }}
-- The codes that no seed knows, in the columns of staging.value_problems.
with headings as (
    select counted.*, headings.format, headings.statistic, headings.has_unknown_statistic
    from staging.sample_readings as counted
    inner join staging.headings as headings using (heading_id)
),

samples as (
    select file_id, replace(reason, 'unknown_', '') as field, fault_text, count(*) as row_count
    from staging.samples
    where reason in ('unknown_sample_type', 'unknown_medium') and set_aside_reason is null
    group by all
),

widths as (
    select file_id, count(*) as result_columns from staging.column_uses where use = 'results' group by file_id
)

select file_id, results, 'qualifier' as kind, code as text, reason is not null as is_lost,
    'The qualifier "' || code || '" is unknown, so its results are not used. Say what it means.' as problem,
    'seeds/qualifiers.csv' as seed,
    csv_row([code, 'suspect', nullif(format, '')]) as seed_row
from headings
inner join (select heading_id, unnest(unknown_codes) as code from staging.heading_qualifiers) using (heading_id)
where coalesce(reason, lab_doubt) = 'unknown_qualifier'

union all by name
select file_id, results, 'statistic' as kind, statistic as text,
    'The statistic "' || text || '" is unknown, so its results are not used. Say what it means.' as problem,
    'seeds/codes.csv' as seed,
    csv_row(['statistic', text, 'not_a_value', null]) as seed_row
from headings
where has_unknown_statistic

union all by name
select file_id, row_count * coalesce(result_columns, 1) as results, replace(field, '_', ' ') as kind,
    fault_text as text,
    true as is_lost,
    'The ' || kind || ' "' || text || '" is unknown, so its results are rejected. Say what it means.' as problem,
    'seeds/codes.csv' as seed,
    csv_row([field, text, if(field = 'medium', 'water', 'sample'), null]) as seed_row
from samples
left join widths using (file_id)

union all by name
select distinct file_id, 'time zone' as kind, zone_text as text,
    'The time zone "' || text || '" is unknown, so its times have no offset. Give its minutes ahead of UTC.' as problem,
    'seeds/codes.csv' as seed,
    csv_row(['time_zone', text, '0', null]) as seed_row
from staging.sample_details
where zone_text is not null and utc_offset_minutes is null
