-- Each way that a time of day is written, with its offset from UTC if a zone follows it.
with written as (
    select time_text, regexp_full_match(time_text, '([01]\d|2[0-3]):[0-5]\d(:[0-5]\d)?') as is_plain_time
    from (select distinct time_text from staging.written_rows where time_text is not null)
),

zones as (
    select lower(trim(code)) as name, arg_max(try_cast(meaning as integer), rowid) as minutes
    from seeds.codes
    where field = 'time_zone'
    group by all
),

split as (
    select
        *,
        time_of_day(plain) as sample_time,
        case when not regexp_full_match(plain, '[\d:.]+')
            then first_match(plain, '\d ?(?:[ap]\.?m\.? ?)?((?:z|[a-z]{2,4}t|utc)? ?(?:[+-]\d\d?(?::?\d\d)?)?)$')
        end as zone_text
    from (select time_text, plain_text(time_text) as plain from written where not is_plain_time)
)

select
    time_text,
    sample_time,
    coalesce(utc_offset(zone_text), zones.minutes) as utc_offset_minutes,
    sample_time is null and coalesce(qualifier_key(plain), '') not in (
        select qualifier_key(qualifier) from seeds.qualifiers where meaning = 'missing' union all select ''
    ) as is_invalid
from split
left join zones on split.zone_text = zones.name
union all
-- Nearly all times are plain ones, which need none of the above.
select time_text, time_text::time, null, false
from written
where is_plain_time
