-- Each way that a location is written. The source's `location` setting stands in for a file that names none.
with written as (
    select distinct file_id, location_text from staging.sample_rows
),

named as (
    select
        file_id,
        location_text,
        case
            when count(tidy_text(location_text)) over (partition by file_id) = 0 then location_name(files.location)
            when upper(trim(location_text)) not in ('N/A', '#N/A', 'NULL', '-') then location_name(location_text)
        end as location
    from written
    inner join staging.files as files using (file_id)
)

select
    *,
    stable_id(location, 13) as location_id,
    {{ set_aside_reason('location', 'location') }} as set_aside_reason,
    {{ set_aside_reason('undated_row', 'location') }} as reason_if_undated
from named
