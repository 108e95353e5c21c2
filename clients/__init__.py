"""What tests and benchmarks drive Sumsleuth with: students, teachers and throwaway servers."""
