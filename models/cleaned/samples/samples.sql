-- Where and when each row was sampled, and the reason if none of its results can be accepted.
with joined as (
    select
        sample_rows.*,
        sample_rows.row_key - files.rows_before as source_row,
        locations.location_id,
        date_in_order(orders.date_order, dates.dmy_date, dates.mdy_date, dates.ymd_date) as sample_date,
        dates.date_precision,
        coalesce(details.sample_time, dates.sample_time) as sample_time,
        details.depth_m,
        details.depth_name,
        case
            when locations.set_aside_reason is not null then locations.set_aside_reason
            when details.set_aside_reason is not null then details.set_aside_reason
            when sample_date is null and coalesce(dates.reason_if_undated, locations.reason_if_undated) is not null
                then coalesce(dates.reason_if_undated, locations.reason_if_undated)
            when locations.location_id is null then 'missing_location'
            when dates.is_missing then 'missing_date'
            when sample_date is null or year(sample_date) < {{ var('earliest_year') }} or sample_date > files.read_on + 1 then 'invalid_date'
            when dates.has_invalid_time or details.has_invalid_time then 'invalid_time'
        end as reason
    from staging.sample_rows as sample_rows
    inner join staging.files as files using (file_id)
    inner join cleaned.date_orders as orders using (file_id)
    inner join cleaned.location_spellings as locations on {{ same('sample_rows', 'locations', ['file_id', 'location_text']) }}
    inner join cleaned.date_spellings as dates on {{ same('sample_rows', 'dates', ['date_text', 'year_text', 'month_text', 'day_text']) }}
    inner join cleaned.sample_details as details
        on {{ same('sample_rows', 'details', ['time_text', 'depth_text', 'depth_unit_text', 'sample_type_text', 'medium_text']) }}
)

select
    row_key,
    file_id,
    source_row,
    location_id,
    sample_date,
    date_precision,
    sample_time,
    depth_m,
    depth_name,
    nullif(concat_ws(' #', nullif(trim(sample_id_text), ''), nullif(trim(replicate_text), '')), '') as sample_id,
    reason
from joined
order by row_key
