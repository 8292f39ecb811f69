-- Where and when each row was sampled, what kind of sample it is, and the reason if none of its results can be
-- accepted.
{% set place = ['file_id', 'location_text', 'name_text', 'waterbody_text'] %}
with files as (
    select
        file_id,
        files.read_on,
        files.time_zone,
        orders.date_order,
        utc_offset(coalesce(layouts.time_note, layouts.date_note)) as utc_offset_minutes
    from staging.files as files
    inner join staging.date_orders as orders using (file_id)
    inner join staging.layouts as layouts using (file_id)
),

dates as (
    select spellings.*, (
        select min(rules.reason)
        from seeds.set_aside_samples as rules
        where rules.field = 'undated_row' and spellings.dmy_date is null
            and has_words(whole_text, rules.words, rules.matching)
    ) as reason_if_undated
    from staging.date_spellings as spellings
),

-- A zone that is set for a file or a place is an offset such as +01:00, or a name such as Europe/Dublin.
places as (
    select
        spellings.*,
        places.water_type,
        coalesce(files.time_zone, places.time_zone) as zone_text,
        case when is_zone_name(zone_text) then zone_text end as time_zone,
        utc_offset(zone_text) as utc_offset_minutes
    from staging.place_spellings as spellings
    inner join files using (file_id)
    left join staging.places as places using (location)
),

joined as (
    select
        written.* exclude (comment),
        comments.comment,
        -- A submission has no column for it, so reports.submitted_results writes it in the comment.
        try_cast(regexp_extract(written.comment, '(?:^|; )Reference value: ([^;]+)', 1) as double)
            as commented_reference,
        comments.doubt as comment_doubt,
        comments.parameter_codes as commented_codes,
        places.location,
        places.water_type,
        date_in_order(files.date_order, dates.dmy_date, dates.mdy_date, dates.ymd_date) as sample_date,
        dates.date_precision,
        coalesce(times.sample_time, dates.sample_time, midnights.sample_time) as sample_time,
        -- The file's order holds only where its samples' dates show one. Else this is the earliest that it can be.
        case
            when dates.dmy_date is distinct from dates.mdy_date
                then date_in_order(files.date_order, analyses.dmy_date, analyses.mdy_date, analyses.ymd_date)
            else least(
                if(analyses.dmy_date >= sample_date, analyses.dmy_date, null),
                if(analyses.mdy_date >= sample_date, analyses.mdy_date, null)
            )
        end + analyses.analysis_time as analysed_at,
        -- The zone that is written nearest to the time comes first.
        coalesce(times.time_zone, midnights.time_zone, details.time_zone) as written_zone,
        coalesce(
            times.utc_offset_minutes,
            midnights.utc_offset_minutes,
            details.utc_offset_minutes,
            case when written_zone is null then coalesce(files.utc_offset_minutes, places.utc_offset_minutes) end
        ) as stated_offset,
        coalesce(written_zone, places.time_zone) as time_zone,
        details.depth_m,
        details.depth_name,
        case
            when details.sample_kind <> 'sample' then details.sample_kind
            when places.sample_kind is not null then places.sample_kind
            -- Many labs mark a blank only in its name.
            when contains(lower(written.sample_id), 'blank') and has_words(written.sample_id, 'blank', 'part')
                then set_aside_kind('quality_control', written.sample_id)
            when sample_date is null then coalesce(dates.reason_if_undated, places.reason_if_undated, 'sample')
            else 'sample'
        end as kind,
        case
            when details.unknown_medium is not null then ['unknown_medium', details.unknown_medium]
            when details.unknown_sample_type is not null then ['unknown_sample_type', details.unknown_sample_type]
            when places.location is null then ['missing_location', written.location_text]
            when dates.is_missing then ['missing_date', dates.whole_text]
            when sample_date is null or year(sample_date) < {{ var('earliest_year') }}
                or sample_date > files.read_on + 1
                then ['invalid_date', dates.whole_text]
            when times.is_invalid then ['invalid_time', written.time_text]
        end as fault,
        details.reported_type
    from staging.written_rows as written
    inner join files using (file_id)
    inner join places on {{ same('written', 'places', place) }}
    inner join dates
        on {{ same('written', 'dates', ['date_text', 'year_text', 'month_text', 'day_text']) }}
        and year(files.read_on) = dates.this_year
    left join staging.analysis_dates as analyses
        on written.file_id = analyses.file_id and written.analysis_text = analyses.analysis_text
    left join staging.comments as comments on written.file_id = comments.file_id and written.comment = comments.comment
    left join staging.time_spellings as times on written.file_id = times.file_id and written.time_text = times.time_text
    left join staging.bare_midnights as midnights
        on written.file_id = midnights.file_id and written.time_text is null and dates.sample_time is null
    left join staging.sample_details as details
        on written.file_id = details.file_id and written.details = details.details
)

select
    file_id,
    row_id,
    source_row,
    source_line,
    sample_column,
    sample_position,
    location,
    water_type,
    sample_date,
    date_precision,
    sample_time,
    (case
        when sample_time is null then null
        when stated_offset is not null then stated_offset
        when time_zone is not null then try(date_diff(
            'minute', timezone('UTC', timezone(time_zone, sample_date + sample_time)), sample_date + sample_time
        ))
    end)::integer as utc_offset_minutes,
    sample_date + coalesce(sample_time, time '00:00') - to_minutes(coalesce(utc_offset_minutes, 0)) as sampled_at,
    case when analysed_at >= sample_date then analysed_at end as analysed_at,
    case when (joined.analysed_at >= sample_date) is not true then analysis_text end as unclear_analysis_date,
    depth_m,
    depth_name,
    sample_id,
    parent_sample_id,
    reported_id,
    kind as sample_kind,
    attributes,
    comment,
    comment_doubt,
    commented_codes,
    commented_reference,
    case
        when kind in ('lab_blank', 'field_blank', 'spike', 'standard', 'lab_duplicate', 'other_qc')
            then 'quality_control'
        when kind not in ('sample', 'field_replicate') then kind
    end as set_aside_reason,
    fault[1] as reason,
    if(set_aside_reason is null, fault[2], reported_type) as fault_text
from joined
