-- Each way that a location is written. The source's `location` setting stands in for a file that names none.
with written as (
    select file_id, location_text, location_name(location_text) as name
    from (select distinct file_id, location_text from staging.sample_rows)
),

named as (
    select
        file_id,
        location_text,
        case
            when count(name) over (partition by file_id) = 0 then location_name(files.location)
            -- R writes NA for a blank, but among codes of two letters it is one of them.
            when name = 'NA' then if(bool_and(regexp_full_match(name, '[A-Z]{2}')) over (partition by file_id), name, null)
            when name not in ('N/A', '#N/A', 'NAN', 'NULL', '-') then name
        end as location
    from written
    inner join staging.files as files using (file_id)
)

select *, location_id_of(location) as location_id
from named
