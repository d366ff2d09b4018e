# Rscript glasso.R TABLE.csv prints the seconds that the EBIC graphical lasso took, then its matrix.
suppressMessages(library(qgraph))
data <- as.matrix(read.csv(commandArgs(TRUE)[1]))
time <- system.time(network <- suppressWarnings(EBICglasso(cor(data), nrow(data), gamma = 0.5)))
cat(time[["elapsed"]], network, sep = "\n")
