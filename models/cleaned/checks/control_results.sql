-- Each result that makes a check, with its sample's value and its objectives. The three kinds of check read this.
with controls as (
    select * from cleaned.all_results where sample_kind not in ('sample', 'not_water', 'summary_row')
    union all
    -- Some files write a sample's field replicate beside it, as its reference value.
    select * from cleaned.all_results where sample_kind = 'sample' and reference_value is not null
),

-- With no limit beside it, a result has that of its file's non-detects.
file_limits as (
    select source_file, parameter_code, quantile_disc(value, 0.5) as file_limit
    from staging.readings
    inner join staging.checked_files using (file_id)
    where censor = '<' and value > 0
    group by source_file, parameter_code
)

select
    controls.result_id,
    controls.source_file,
    controls.source_line,
    controls.location,
    controls.sample_date,
    controls.sample_kind,
    controls.parent_sample_id,
    controls.parameter_code,
    controls.value,
    controls.censor,
    controls.reference_value,
    case when controls.value is null and contains(reported_unit, '%') then reported_value end as reported_recovery,
    pairs.sample_result_id,
    pairs.sample_value,
    pairs.sample_censor,
    coalesce(pairs.is_either_rejected, controls.review_decision = 'reject', false) as is_either_rejected,
    coalesce(controls.reporting_limit, file_limit, objectives.reporting_limit, detection_limit) as reporting_limit,
    objectives.* exclude (parameter_code, reporting_limit)
from controls
anti join cleaned.duplicates using (result_id)
left join cleaned.paired_results as pairs using (result_id)
left join file_limits using (source_file, parameter_code)
left join seeds.quality_objectives as objectives on objectives.parameter_code = case
    when controls.parameter_code in (select parameter_code from seeds.quality_objectives) then controls.parameter_code
    else '*'
end
where controls.parameter_code is not null
    and (controls.reason is null or controls.reason = 'quality_control')
    and (controls.raw_value is not null or controls.censor is not null)
-- A check that is sent again in another file counts once.
qualify controls.source_file = min(controls.source_file) over (
    partition by location, sampled_at, sample_id, controls.sample_kind, controls.parameter_code,
        raw_value, reference_value
)
