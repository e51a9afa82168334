//! `puluc calibrate`, which makes the data that is compiled into the program.

use std::path::PathBuf;

use clap::{Args, Subcommand};

use super::flags::Solving;
use crate::context::Context;
use crate::error::Result;
use crate::files;
use crate::policy::expert::train_shipped;
use crate::study::measure_margins;

/// Make the networks and the margins that come with the program; scripts/calibrate.sh puts them in their places
#[derive(Args)]
pub struct CalibrateCommand {
    #[command(flatten)]
    solving: Solving,
    #[command(subcommand)]
    product: Product,
}

#[derive(Subcommand)]
enum Product {
    /// Train the shipped networks
    Networks {
        /// The folder for their files
        folder: PathBuf,
        /// Train only those whose names contain this, such as 8.1-home or short
        #[arg(long, value_name = "TEXT", default_value = "")]
        only: String,
    },
    /// Measure how far the experts' faults move each figure
    Margins {
        /// The CSV file to write
        file: PathBuf,
    },
}

impl CalibrateCommand {
    pub fn execute(&self, context: Context) -> Result<()> {
        let context = &self.solving.start(context)?;
        match &self.product {
            Product::Networks { folder, only } => {
                files::make_folder(folder)?;
                for (name, content) in train_shipped(only, context)? {
                    files::write_file(&folder.join(name), |out| out.write_all(&content))?;
                }
                Ok(())
            }
            Product::Margins { file } => {
                let table = measure_margins(context)?;
                files::write_file(file, |out| out.write_all(table.as_bytes()))
            }
        }
    }
}
