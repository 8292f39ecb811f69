-- Flags a value outside its fences. It stays usable: most outliers are real.
select
    result_id,
    'outlier' as flag,
    printf('Outlier: the fences are %.4g and %.4g', lower_fence, upper_fence) as explanation
from cleaned.fenced_results
where is_outlier
