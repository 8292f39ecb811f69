-- Values that someone seems to have put in for blanks: in one file, a spike in the middle of a well-spread parameter.
-- A detection limit sits at the bottom and a coarse scale has few other values, so neither passes.
with value_counts as materialized (
    select
        source_file,
        source_sheet,
        parameter_code,
        original_value as value,
        count(*) as results,
        max(sample_date) - min(sample_date) as days_spanned
    from cleaned.accepted_results
    anti join cleaned.logger_readings using (result_id)
    where censor is null and original_value is not null
    group by all
),

ranked as (
    select
        *,
        row_number() over by_count as place,
        lead(results) over by_count as runner_up_results,
        sum(results) over by_value - results as results_below,
        sum(results) over same_parameter - results as other_results
    from value_counts
    -- Most parameters have no value that is common enough, and need not be ranked.
    semi join (from value_counts where results >= {{ var('min_fill_count') }}) as common
        on {{ same('value_counts', 'common', ['source_file', 'source_sheet', 'parameter_code']) }}
    window
        same_parameter as (partition by source_file, source_sheet, parameter_code),
        by_count as (same_parameter order by results desc, value desc),
        by_value as (same_parameter order by value)
),

commonest as (
    select *, results_below / other_results as share_below, runner_up_results / other_results as runner_up_share
    from ranked
    where place = 1
        and results + other_results >= {{ var('min_fill_results') }}
        and results >= {{ var('min_fill_count') }}
        and days_spanned >= {{ var('min_fill_days') }}
)

select source_file, source_sheet, parameter_code, value, results, results / (results + other_results) as share
from commonest
where runner_up_share <= {{ var('max_fill_runner_up_share') }}
    and (
        -- A clear spike at the median of the other values, allowing for the real results that tie with it...
        results >= {{ var('min_fill_ratio') }} * runner_up_results
        and abs(2 * share_below - 1) <= runner_up_share + {{ var('fill_median_tolerance') }}
        -- ...or a towering one anywhere well inside them: a mean, or the median of a larger data set.
        or results >= {{ var('min_off_centre_fill_ratio') }} * runner_up_results
        and share_below between {{ var('lowest_fill_quantile') }} and {{ var('highest_fill_quantile') }}
    )
