-- Doubts both values where two files disagree about one sample id and parameter, as when a lab issues a file again.
with shared_ids as (
    select upper(sample_id) as shared_id
    from staging.results
    where sample_id is not null
    group by shared_id
    having min(source_file) <> max(source_file)
),

compared as (
    select
        result_id,
        sample_id,
        min(source_file) over same_analysis as first_file,
        max(source_file) over same_analysis as last_file,
        count(distinct (value, censor)) over same_analysis as different_values
    from cleaned.accepted_results
    where upper(sample_id) in (select shared_id from shared_ids) and (value is not null or censor is not null)
    window same_analysis as (partition by upper(sample_id), {{ analysis_columns() | join(', ') }})
)

select
    result_id,
    'conflicting_values' as doubt,
    format('{} and {} give different values for sample {}', first_file, last_file, sample_id) as explanation
from compared
where first_file <> last_file and different_values > 1
