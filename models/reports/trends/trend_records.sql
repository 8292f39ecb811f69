-- Each series' monthly record, and whether it can bear a trend test.
-- Where memory is short, lists are ten times as quick as median() and count(distinct).
with records as (
    select
        location_id,
        parameter_id,
        location,
        parameter_code,
        is_flow_adjusted,
        min(month_date) as first_month,
        max(month_date) as last_month,
        list_unique(list(year(month_date)::smallint))::bigint as years,
        count(*) as months,
        count(censor) - count(floor_value) as censored_months,
        count(floor_value) as ranged_months,
        finite(list_median(list(coalesce(value, '-infinity')))) as median_value,
        list_median(list(month_date))::date as median_date
    from reports.trend_months
    group by all
)

select
    (row_number() over (order by location_id, parameter_id, is_flow_adjusted))::integer as series_key,
    *,
    case
        when years < {{ var('min_trend_years') }} or months < {{ var('min_trend_months') }} then 'not enough data'
        when censored_months / months > {{ var('max_trend_censored_share') }} then 'too many non-detects'
    end as untested_because
from records
