{{ config(materialized='ephemeral') }}

-- Kendall's S, its variance and Sen's slope, from every pair of months in the same season.
with points as materialized (
    select
        series_key,
        {% if var('seasonal_trends') %} month(month_date) {% else %} 1 {% endif %}::tinyint as season,
        month_index(month_date) as month_index,
        -- Censored months tie: at half the highest < limit, or at the lowest > limit.
        case
            when censor = '<' or value < highest_less_than then least(coalesce(highest_less_than, 0) / 2, highest_less_than)
            else least(value, lowest_greater_than)
        end as value
    from reports.monthly_medians
    inner join reports.trend_records using (location_id, parameter_id)
    where untested_because is null
),

pairs as (
    select
        series_key,
        12 * (later.value - earlier.value) / (later.month_index - earlier.month_index) as slope
    from points as earlier
    inner join points as later using (series_key, season)
    where later.month_index > earlier.month_index
),

-- A median in a window can spill to disk; one in a group by cannot.
slopes as (
    select series_key, sum(sign(slope))::bigint as s, any_value(median_slope) as slope_per_year
    from (select *, median(slope) over (partition by series_key) as median_slope from pairs)
    group by series_key
),

ties as (
    select series_key, season, count(*) as tied
    from points
    group by series_key, season, value
),

seasons as (
    select series_key, sum(tied)::bigint as n, sum(tied * (tied - 1) * (2 * tied + 5))::bigint as tie_correction
    from ties
    group by series_key, season
),

variances as (
    select series_key, sum(n * (n - 1) * (2 * n + 5) - tie_correction) / 18 as variance
    from seasons
    group by series_key
)

select
    series_key,
    s,
    variance,
    if(variance > 0, (s - sign(s)) / sqrt(variance), 0) as z,
    least(two_sided_p(abs(z)), 1) as p_value,
    slope_per_year
from slopes
inner join variances using (series_key)
