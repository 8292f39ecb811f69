-- Each series' monthly record, and whether it can bear a trend test. Nothing can be ranked below the highest < limit or
-- above the lowest > limit, so every month out there counts as censored.
with limits as (
    select
        location_id,
        parameter_id,
        max(value) filter (censor = '<') as highest_less_than,
        min(value) filter (censor = '>') as lowest_greater_than
    from reports.monthly_medians
    where censor is not null
    group by location_id, parameter_id
),

records as (
    select
        location_id,
        parameter_id,
        location,
        parameter_code,
        highest_less_than,
        lowest_greater_than,
        min(month_date) as first_month,
        max(month_date) as last_month,
        count(distinct year(month_date)) as years,
        count(*) as months,
        count(*) filter (censor is not null or value < highest_less_than or value > lowest_greater_than)
            as censored_months,
        finite(median(coalesce(value, '-infinity'))) as median_value,
        median(month_date)::date as median_date
    from reports.monthly_medians
    left join limits using (location_id, parameter_id)
    group by all
)

select
    (row_number() over (order by location_id, parameter_id))::integer as series_key,
    *,
    case
        when years < {{ var('min_trend_years') }} or months < {{ var('min_trend_months') }} then 'not enough data'
        when censored_months / months > {{ var('max_trend_censored_share') }} then 'too many non-detects'
    end as untested_because
from records
