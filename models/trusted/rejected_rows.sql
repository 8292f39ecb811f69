-- The refused results, each with its origin, its reason and the text that was at fault.
select
    results.source_file,
    results.source_sheet,
    results.source_row,
    results.source_line,
    results.source_column,
    results.raw_value,
    rejections.reason,
    coalesce(rejections.explanation, reasons.explanation, rejections.reason) as explanation,
    case when rejections.reason = results.reason then results.fault_text else results.raw_value end as fault_text,
    coalesce(reasons.is_set_aside, false) as is_set_aside,
    case when rejections.reason <> 'summary_row' then results.location end as location,
    results.parameter_code,
    results.sample_date,
    results.date_precision,
    results.sample_time,
    results.depth_m,
    results.sample_id,
    results.original_value as value,
    results.censor,
    results.reported_parameter,
    results.reported_unit,
    results.reported_qualifier
from cleaned.rejections as rejections
inner join cleaned.all_results as results using (result_id)
left join seeds.reject_reasons as reasons on rejections.reason = reasons.reason
order by results.read_order
