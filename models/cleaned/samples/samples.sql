-- Where and when each row was sampled, and the reason if none of its results can be accepted.
with locations as (
    select spellings.*, always.reason, undated.reason as reason_if_undated
    from cleaned.location_spellings as spellings
    left join cleaned.set_aside_texts as always on always.field = 'location' and spellings.location_text = always.text
    left join cleaned.set_aside_texts as undated on undated.field = 'undated_row' and spellings.location_text = undated.text
),

dates as (
    select spellings.*, undated.reason as reason_if_undated
    from cleaned.date_spellings as spellings
    left join cleaned.set_aside_texts as undated on undated.field = 'undated_row' and spellings.undated_text = undated.text
),

details as (
    select details.*, coalesce(types.reason, media.reason) as reason
    from cleaned.sample_details as details
    left join cleaned.set_aside_texts as types on types.field = 'sample_type' and details.sample_type_text = types.text
    left join cleaned.set_aside_texts as media on media.field = 'medium' and details.medium_text = media.text
)

select
    sample_rows.row_key,
    sample_rows.file_id,
    sample_rows.row_key - files.rows_before as source_row,
    locations.location_id,
    date_in_order(orders.date_order, dates.dmy_date, dates.mdy_date, dates.ymd_date) as sample_date,
    dates.date_precision,
    coalesce(details.sample_time, dates.sample_time) as sample_time,
    details.depth_m,
    details.depth_name,
    sample_rows.sample_id,
    case
        when coalesce(locations.reason, details.reason) is not null then coalesce(locations.reason, details.reason)
        when sample_date is null and coalesce(dates.reason_if_undated, locations.reason_if_undated) is not null
            then coalesce(dates.reason_if_undated, locations.reason_if_undated)
        when locations.location_id is null then 'missing_location'
        when dates.is_missing then 'missing_date'
        when sample_date is null or sample_date < make_date({{ var('earliest_year') }}, 1, 1) then 'invalid_date'
        when sample_date > files.read_on + 1 then 'invalid_date'
        when details.has_invalid_time then 'invalid_time'
    end as reason
from staging.sample_rows as sample_rows
inner join staging.files as files using (file_id)
inner join cleaned.date_orders as orders using (file_id)
inner join locations on {{ same('sample_rows', 'locations', ['file_id', 'location_text']) }}
inner join dates on {{ same('sample_rows', 'dates', ['date_text', 'year_text', 'month_text', 'day_text']) }}
inner join details
    on {{ same('sample_rows', 'details', ['time_text', 'depth_text', 'depth_unit_text', 'sample_type_text', 'medium_text']) }}
